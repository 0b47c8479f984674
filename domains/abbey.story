// The Phial in the Crypt
//
// The Abbot of Saltmarsh has been poisoned, and the Sheriff has locked up Wat, the novice who carried in his cup.
// The Prior did it. Only Dickon the gravedigger saw him hide the phial in the crypt, and Dickon may not set foot in
// the cloister, nor would any sheriff take his word.
//
// But he can tell Sister Hild, who never could leave a puzzle alone. And she knows what the Cellarer, who has the key
// and the gout, would give for a pot of her salve.
//
// The author wants the poisoner in irons and the boy out of them.

type religious : character;  // May enter the enclosure.
type officer : character;
type enclosure : place;

entity Hild : religious;  // Keeps the herb garden.
entity Prior : religious;
entity Cellarer : religious;
entity Wat : religious;
entity Scribe : religious;
entity Sheriff : officer;
entity Dickon : character;
entity Edith : character;  // Wat's mother.
entity Miller : character;
entity Pedlar : character;

entity Cloister : enclosure;
entity Chapel : enclosure;
entity Crypt : enclosure;
entity Lodging : enclosure;
entity Scriptorium : enclosure;
entity Gatehouse : place;
entity Garden : place;
entity Graveyard : place;
entity Green : place;
entity Mill : place;
entity Inn : place;
entity Cottage : place;

entity Phial : item;
entity Key : item;
entity Salve : item;
entity Seal : item;
entity Purse : item;
entity Relic : item;
entity Psalter : item;

property path(from : place, to : place) : boolean;
property locked(p : place) : boolean;
property at(c : character) : place;
property where(i : item) : entity;  // A place, or whoever carries it.
property points_to(i : item) : character;
property guilty(c : character) : boolean;
property charged(c : character) : boolean;
property in_irons(c : character) : boolean;

path(Cloister, Chapel) & path(Chapel, Crypt) & path(Cloister, Lodging) & path(Cloister, Scriptorium);
path(Cloister, Garden) & path(Cloister, Gatehouse) & path(Garden, Graveyard) & path(Graveyard, Green);
path(Gatehouse, Green) & path(Green, Mill) & path(Green, Inn) & path(Green, Cottage);
forall(a : place) forall(b : place) if(path(a, b)) path(b, a);
locked(Crypt);

at(Hild) = Garden & at(Prior) = Lodging & at(Cellarer) = Cloister & at(Scribe) = Scriptorium;
at(Wat) = Gatehouse & at(Sheriff) = Gatehouse;
at(Dickon) = Graveyard & at(Edith) = Cottage & at(Miller) = Mill & at(Pedlar) = Inn;

where(Phial) = Crypt & where(Key) = Cellarer & where(Salve) = Hild & where(Seal) = Prior;
where(Purse) = Miller & where(Relic) = Pedlar & where(Psalter) = Chapel;

points_to(Phial) = Prior;  // It has his crest on the stopper.
guilty(Prior) & charged(Wat) & in_irons(Wat);
believes(Sheriff, guilty(Wat) & !guilty(Prior));
forall(c : character) if(c != Sheriff) believes(c, believes(Sheriff, guilty(Wat) & !guilty(Prior)));

// Two people know where the phial is, and the Prior thinks that he is the only one.
forall(c : character) if(c != Prior & c != Dickon)
  (believes(c, where(Phial) = ?) & believes(Dickon, believes(c, where(Phial) = ?)));
forall(c : character) if(c != Prior) believes(Prior, believes(c, where(Phial) = ?));

action walk(who : character, from : place, to : place) {
  precondition: path(from, to) & at(who) == from & !in_irons(who)
    & (!(to : enclosure) | (who : religious) | (who : officer)) & (!locked(to) | where(Key) == who);
  effect: at(who) = to;
  consenting: who;
  observing(c : character): at(c) == from | at(c) == to;
};

action take(who : character, i : item, p : place) {
  precondition: at(who) == p & where(i) == p & !in_irons(who);
  effect: where(i) = who;
  consenting: who;
  observing(c : character): at(c) == p;
};

action put_down(who : character, i : item, p : place) {
  precondition: at(who) == p & where(i) == who;
  effect: where(i) = p;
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

action tell(who : character, whom : character, i : item, p : place) {
  precondition: who != whom & at(who) == at(whom) & believes(who, where(i) == p);
  effect: believes(whom, where(i) = p);
  consenting: who;
  observing(c : character): c == who | c == whom;
};

// The law wants an oath from someone in orders, and something to hold in its hand.
action accuse(who : religious, whom : character, law : officer, proof : item) {
  precondition: who != whom & at(who) == at(law) & where(proof) == who & points_to(proof) == whom & !charged(whom);
  effect: charged(whom) & (forall(c : character) believes(law, guilty(c) = (c == whom)));
  consenting: who;
  observing(c : character): at(c) == at(who);
};

action arrest(law : officer, whom : character) {
  precondition: law != whom & at(law) == at(whom) & charged(whom) & !in_irons(whom);
  effect: in_irons(whom);
  consenting: law;
  observing(c : character): at(c) == at(law);
};

// No sheriff lets one prisoner go before he has another.
action release(law : officer, whom : character) {
  precondition: at(law) == at(whom) & in_irons(whom) & (exists(c : character) (c != whom & in_irons(c)));
  effect: !in_irons(whom) & !charged(whom);
  consenting: law;
  observing(c : character): at(c) == at(law);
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

utility(): in_irons(Prior) & !in_irons(Wat);

utility(Hild): (if(charged(Prior)) 2 elseif(where(Phial) == Hild) 1 else 0) + (if(in_irons(Wat)) 0 else 1);
// He will sleep better once it is in cleverer hands than his.
utility(Dickon): if(!in_irons(Wat)) 2 elseif(where(Phial) == Hild | where(Phial) == Sheriff) 1 else 0;
utility(Sheriff): sum(c : character) (if(in_irons(c) & guilty(c)) 2 elseif(in_irons(c)) -1 else 0);
utility(Prior): if(in_irons(Prior)) 0 elseif(where(Seal) == Prior) 2 else 1;
utility(Cellarer): (if(where(Salve) == Cellarer) 2 else 0) + (if(where(Key) == Cellarer) 1 else 0);
utility(Wat): if(in_irons(Wat)) 0 elseif(at(Wat) == at(Edith)) 2 else 1;
utility(Edith): if(in_irons(Wat)) 0 elseif(at(Wat) == at(Edith)) 2 else 1;
utility(Scribe): where(Psalter) == Scriptorium;
utility(Miller): (if(where(Relic) == Miller) 2 else 0) + (if(where(Purse) == Miller) 1 else 0);
utility(Pedlar): (if(where(Purse) == Pedlar) 2 else 0) + (if(where(Relic) == Pedlar) 1 else 0);
