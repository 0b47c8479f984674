// Zoë wants a pie. The baker, who sees her come out, wants a coin.
entity Zoë : character;
entity Baker : character;
property out() : boolean;
property fed() : boolean;
property coins() : number;
action leave(Zoë) { precondition: !out(); effect: out(); consenting: Zoë; observing(c : character): True; };
action buy(Zoë, Baker) { precondition: out() & !fed(); effect: fed() & coins() = coins() + 1; consenting: Zoë, Baker; };
property sung() : boolean;
action sing(Baker) { effect: sung(); consenting: Baker; };
property wet() : boolean;
action rain() { effect: wet(); observing(c : character): c == Zoë; };
utility(): fed();
utility(Zoë): fed();
utility(Baker): coins();
