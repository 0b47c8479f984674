// Zoë wants a pie. The baker, who is out of sight of her door, wants a coin.
entity Zoë : character;
entity Baker : character;
property out() : boolean;
property fed() : boolean;
property coins() : number;
action leave(Zoë) { precondition: !out(); effect: out(); consenting: Zoë; observing(c : character): c == Zoë; };
action buy(Zoë, Baker) { precondition: out() & !fed(); effect: fed() & coins() = coins() + 1; consenting: Zoë, Baker; };
property sung() : boolean;
action sing(Baker) { effect: sung(); consenting: Baker; };
property wet() : boolean;
action rain() { effect: wet(); };
utility(): fed();
utility(Zoë): fed();
utility(Baker): coins();
