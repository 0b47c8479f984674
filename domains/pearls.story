// The Duchess Saw Nothing
//
// Pim the footman has pawned the Duchess's pearls and lost the money at cards. The Duchess has no idea: she is very
// short-sighted. But she looked straight at him as he left her dressing room, and he is sure that she knows.
//
// That is a false belief about a belief, and the whole story hangs on it. Delete the line marked "the mistake", and
// Pim has nothing to fear, stays a bachelor, and there is no story.

entity Pim : character;
entity Duchess : character;
entity Cook : character;  // Has savings, and has been hinting at marriage since Easter.
entity Pawnbroker : character;

property pearls() : character;  // Who has them.
property savings() : character;
property guilty() : boolean;
property engaged() : boolean;
property confessed() : boolean;
property pardoned() : boolean;

pearls() = Pawnbroker;
savings() = Cook;
guilty();

// The Duchess suspects nothing, as Pim well knew...
believes(Duchess, !guilty());
believes(Pim, believes(Duchess, !guilty()));
// ...until she gave him that look. A later statement replaces an earlier one.
believes(Pim, believes(Duchess, guilty()));  // The mistake.

action propose(Pim, Cook) {
  precondition: !engaged();
  effect: engaged();
  consenting: Pim, Cook;
  observing(c : character): c != Duchess;
};

// She is fond of him, but not a fool: the ring comes first.
action borrow_savings(Pim, Cook) {
  precondition: engaged() & (savings() == Cook);
  effect: savings() = Pim;
  consenting: Pim;
  observing(c : character): c != Duchess;
};

action redeem_pearls(Pim, Pawnbroker) {
  precondition: (savings() == Pim) & (pearls() == Pawnbroker);
  effect: (savings() = Pawnbroker) & (pearls() = Pim);
  consenting: Pim, Pawnbroker;
  observing(c : character): c != Duchess;
};

// On his knees, in the drawing room. This is the first that she hears of it.
action return_pearls_and_confess(Pim, Duchess) {
  precondition: guilty() & (pearls() == Pim);
  effect: confessed() & (pearls() = Duchess);
  consenting: Pim;
};

action pardon(Duchess, Pim) {
  precondition: confessed() & !pardoned();
  effect: pardoned();
  consenting: Duchess;
};

utility(): engaged() & pardoned();

// Pim would like to stay a bachelor, but not as much as he would like to stay out of prison.
utility(Pim): (if(believes(Duchess, guilty()) & !pardoned()) 0 else 2) + (if(engaged()) 0 else 1);
// She has always wanted somebody to be magnanimous to.
utility(Duchess): pardoned();
utility(Cook): engaged();
utility(Pawnbroker): savings() == Pawnbroker;
