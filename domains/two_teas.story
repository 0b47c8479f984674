// The Vicar's Two Teas
//
// The Vicar has promised to take tea at the Manor and at the Mill, both at four. He would like each just as much, so
// every step toward either has a reason, and without commitment he may pace the Green all afternoon.
//
// He loves his bees more than any tea. They have swarmed in the Orchard, and nobody knows it yet.
//
//   Manor - Lychgate - Green - Bridge - Mill
//                        |
//                     Orchard

entity Vicar : character;
entity Tilly : character;  // Sings in the choir, and can be heard across the parish.

type house : place;
entity Manor : house;
entity Mill : house;
entity Lychgate : place;
entity Green : place;
entity Bridge : place;
entity Orchard : place;

property lane(from : place, to : place) : boolean;
property at(who : character) : place;
property tea(where : house) : boolean;
property swarming() : boolean;
property hived() : boolean;
property evening() : boolean;  // There is time for one thing only.

lane(Green, Lychgate) & lane(Lychgate, Manor);
lane(Green, Bridge) & lane(Bridge, Mill);
lane(Green, Orchard);
forall(who : character) at(who) = Green;
swarming();
believes(Vicar, !swarming()) & believes(Tilly, !swarming());

action walk(who : character, from : place, to : place) {
  precondition: (at(who) == from) & (lane(from, to) | lane(to, from));
  effect: at(who) = to;
  consenting: who;
};

action take_tea(Vicar, where : house) {
  precondition: (at(Vicar) == where) & !evening();
  effect: tea(where) & evening();
  consenting: Vicar;
};

trigger hear_buzzing(who : character) {
  precondition: (at(who) == Orchard) & swarming() & believes(who, !swarming());
  effect: believes(who, swarming());
};

action shout(Tilly) {
  precondition: (at(Tilly) == Orchard) & swarming();
  effect: believes(Vicar, swarming());
  consenting: Tilly;
};

action hive_the_swarm(Vicar) {
  precondition: (at(Vicar) == Orchard) & swarming() & !evening();
  effect: hived() & !swarming() & evening();
  consenting: Vicar;
};

utility(): evening();

desire seed_cake(Vicar): tea(Manor);
desire crumpets(Vicar): tea(Mill);
desire save_the_bees(Vicar) rank 2: hived();
desire honey(Tilly): hived();
