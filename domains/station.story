// Bad Air on Kestrel Station
//
// The scrubber has failed, and the Director, whose bonus hangs on a clean quarter, has rigged the gauges. Okafor, the
// engineer, said so and is in the brig for spreading panic. Lin knows that she is right, because the ferns are dying.
// But the Marshal would take such news only from the Doctor, so it has to go the long way round.
//
// The one spare filter is in the hold, and Grice the quartermaster lets nothing out of his sight without a docket. He
// believes no grown person on the station. He has, however, mislaid his whisky, and Okafor's daughter Pip is nine years
// old and has a very honest face.
//
// The author wants everyone to go on breathing.

type engineer : character;
type officer : character;

entity Okafor : engineer;
entity Marshal : officer;
entity Pip : character;
entity Lin : character;
entity Doctor : character;
entity Grice : character;
entity Director : character;
entity Cook : character;
entity Pilot : character;

entity Spine : place;
entity Bunks : place;
entity Hold : place;
entity Dock : place;
entity Brig : place;
entity Plant : place;
entity Medbay : place;
entity Greenhouse : place;
entity Galley : place;
entity Bridge : place;
entity Mast : place;

entity Filter : item;
entity Fuse : item;
entity Whisky : item;
entity Coffee : item;
entity Strawberries : item;
entity Logbook : item;

entity Scrubber : machine;
entity Radio : machine;

property hatch(from : place, to : place) : boolean;
property at(c : character) : place;
property where(i : item) : entity;  // A place, or whoever carries it.
property keeper(p : place) : character;
property site(m : machine) : place;
property spare(m : machine) : item;
property broken(m : machine) : boolean;
property confined(c : character) : boolean;
property heeds(c : character, source : character) : boolean;  // On matters of life and death.
property doubts(c : character, source : character) : boolean;  // Even on small ones.

hatch(Spine, Bunks) & hatch(Spine, Hold) & hatch(Spine, Brig) & hatch(Spine, Plant) & hatch(Spine, Medbay);
hatch(Spine, Galley) & hatch(Spine, Bridge) & hatch(Bunks, Hold) & hatch(Hold, Dock) & hatch(Bridge, Mast);
hatch(Greenhouse, Medbay) & hatch(Greenhouse, Galley);
forall(a : place) forall(b : place) if(hatch(a, b)) hatch(b, a);

at(Okafor) = Brig & at(Marshal) = Brig & at(Pip) = Bunks & at(Lin) = Greenhouse & at(Doctor) = Medbay;
at(Grice) = Hold & at(Director) = Bridge & at(Cook) = Galley & at(Pilot) = Mast;

where(Filter) = Hold & where(Fuse) = Hold & where(Whisky) = Galley;
where(Coffee) = Cook & where(Strawberries) = Lin & where(Logbook) = Director;
keeper(Hold) = Grice & keeper(Galley) = Cook & keeper(Bridge) = Director;

site(Scrubber) = Plant & spare(Scrubber) = Filter & broken(Scrubber);
site(Radio) = Mast & spare(Radio) = Fuse & broken(Radio);
confined(Okafor);

heeds(Marshal, Doctor) & heeds(Doctor, Lin) & heeds(Lin, Okafor) & heeds(Pip, Okafor);
heeds(Cook, Lin) & heeds(Pilot, Marshal) & heeds(Grice, Director);
forall(c : character) (doubts(c, Okafor) = (c != Pip & c != Lin) & doubts(Grice, c) = (c != Pip));

// Most people trust the gauges, and those who know better know that they do.
forall(c : character) if(c != Okafor & c != Lin & c != Pip & c != Director)
  (believes(c, !broken(Scrubber)) & (forall(k : character) believes(k, believes(c, !broken(Scrubber)))));
// The Cook borrowed the whisky for a trifle, and has told nobody.
forall(c : character) if(c != Cook) (believes(c, where(Whisky) = ?) & believes(Cook, believes(c, where(Whisky) = ?)));

action walk(who : character, from : place, to : place) {
  precondition: hatch(from, to) & at(who) == from & !confined(who);
  effect: at(who) = to;
  consenting: who;
  observing(c : character): at(c) == from | at(c) == to;
};

// Not under the eye of whoever keeps the place.
action take(who : character, i : item, p : place) {
  precondition: at(who) == p & where(i) == p & (forall(k : character) (keeper(p) != k | k == who | at(k) != p));
  effect: where(i) = who;
  consenting: who;
  observing(c : character): at(c) == p;
};

action give(who : character, whom : character, i : item) {
  precondition: who != whom & at(who) == at(whom) & where(i) == who;
  effect: where(i) = whom;
  consenting: who;
  observing(c : character): at(c) == at(who);
};

action trade(who : character, whom : character, mine : item, yours : item) {
  precondition: who != whom & mine != yours & at(who) == at(whom) & where(mine) == who & where(yours) == whom;
  effect: where(mine) = whom & where(yours) = who;
  consenting: who, whom;
  observing(c : character): at(c) == at(who);
};

// "I saw it in the dock." It need not be true, but it works only on someone who has no better idea.
action claim(who : character, whom : character, i : item, p : place) {
  precondition: who != whom & at(who) == at(whom) & at(who) != p & !doubts(whom, who) & believes(whom, where(i) == ?);
  effect: believes(whom, where(i) = p);
  consenting: who;
  observing(c : character): c == who | c == whom;
};

action warn(who : character, whom : character, m : machine) {
  precondition: at(who) == at(whom) & heeds(whom, who) & believes(who, broken(m));
  effect: believes(whom, broken(m));
  consenting: who;
  observing(c : character): at(c) == at(who);
};

action confine(law : officer, whom : character) {
  precondition: law != whom & at(law) == at(whom) & !confined(whom);
  effect: confined(whom);
  consenting: law;
  observing(c : character): at(c) == at(law);
};

action release(law : officer, whom : character) {
  precondition: at(law) == at(whom) & confined(whom);
  effect: !confined(whom);
  consenting: law;
  observing(c : character): at(c) == at(law);
};

action repair(who : engineer, m : machine, part : item) {
  precondition: broken(m) & at(who) == site(m) & spare(m) == part & where(part) == who;
  effect: !broken(m) & where(part) = m;
  consenting: who;
  observing(c : character): at(c) == at(who);
};

trigger see(who : character, whom : character, p : place) {
  precondition: at(who) == p & at(whom) == p & believes(who, at(whom) != p);
  effect: believes(who, at(whom) = p);
};

trigger miss(who : character, whom : character, p : place) {
  precondition: at(who) == p & at(whom) != p & believes(who, at(whom) == p);
  effect: believes(who, at(whom) = ?);
};

trigger notice(who : character, i : item, p : place) {
  precondition: at(who) == p & where(i) == p & believes(who, where(i) != p);
  effect: believes(who, where(i) = p);
};

trigger find_gone(who : character, i : item, p : place) {
  precondition: at(who) == p & where(i) != p & believes(who, where(i) == p);
  effect: believes(who, where(i) = ?);
};

utility(): !broken(Scrubber);

utility(Okafor): (if(broken(Scrubber)) 0 else 2) + (if(confined(Okafor)) 0 else 1);
utility(Pip): if(!broken(Scrubber)) 3 elseif(where(Filter) == Okafor) 2 elseif(where(Filter) == Pip) 1 else 0;
utility(Lin): if(!broken(Scrubber)) 2 elseif(!confined(Okafor)) 1 else 0;
utility(Doctor): (if(!broken(Scrubber)) 4 elseif(!confined(Okafor)) 2 else 0) + (if(where(Coffee) == Doctor) 1 else 0);
// A scaremonger belongs in the brig. An engineer who was right does not.
utility(Marshal): if(broken(Scrubber)) (if(confined(Okafor)) 0 else 1) else (if(confined(Okafor)) 3 else 2);
utility(Grice): (if(where(Whisky) == Grice) 2 else 0) + (if(where(Filter) == Hold & where(Fuse) == Hold) 1 else 0);
utility(Director): (if(confined(Okafor)) 1 else 0) + (if(where(Logbook) == Director) 2 else 0);
utility(Cook): (if(where(Strawberries) == Cook) 2 else 0) + (if(where(Coffee) == Cook) 1 else 0);
utility(Pilot): (if(broken(Radio)) 0 else 2) + (if(where(Coffee) == Pilot) 1 else 0);
