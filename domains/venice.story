// Two Fortunes
//
// Pantalone has promised his daughter Lucinda to the Captain, whom all Venice takes for rich. The Captain owns his hat.
// Lucinda loves Florindo, a poet who has pawned his mother's ring, and only the Notary knows that an uncle in Smyrna
// has left him eleven ships.
//
// A promise can be broken only by making another. So Colombina, the maid, lets slip to the Captain that the Widow is
// worth millions. The Widow has been living on her furniture since Lent, and is looking for a rich husband. Each can be
// counted on to accept the other.
//
// The author wants a wedding, and the right one.

type rogue : character;  // Will say what is not so.
type suitor : character;
type lady : character;
type priest : character;

entity Lucinda : lady;
entity Widow : lady, rogue;
entity Florindo : suitor;
entity Captain : suitor, rogue;
entity Colombina : rogue;
entity Arlecchino : rogue;
entity Pantalone : character;
entity Notary : character;
entity Pawnbroker : character;
entity Innkeeper : character;
entity Friar : priest;

entity Piazza : place;
entity House : place;
entity Tavern : place;
entity Salon : place;
entity Church : place;
entity Rialto : place;
entity Garret : place;
entity Chambers : place;
entity Quay : place;
entity Fishmarket : place;

entity Ring : item;
entity Lute : item;
entity Hat : item;
entity Ducat : item;
entity Sausage : item;
entity Candlestick : item;

property street(from : place, to : place) : boolean;
property at(c : character) : place;
property where(i : item) : entity;  // A place, or whoever carries it.
property rich(c : character) : boolean;
property guardian(l : lady) : character;
property approved(l : lady) : suitor;  // By her guardian.
property promised(l : lady) : suitor;
property married(l : lady) : boolean;
property indoors(c : character) : boolean;  // Kept at home.
property heeds(c : character, source : character) : boolean;

street(Piazza, House) & street(Piazza, Tavern) & street(Piazza, Salon) & street(Piazza, Church);
street(Piazza, Rialto) & street(Piazza, Chambers) & street(Rialto, Garret) & street(Rialto, Fishmarket);
street(Fishmarket, Quay) & street(Quay, Tavern);
forall(a : place) forall(b : place) if(street(a, b)) street(b, a);

at(Lucinda) = House & at(Pantalone) = House & at(Colombina) = House & at(Captain) = Tavern & at(Innkeeper) = Tavern;
at(Widow) = Salon & at(Florindo) = Garret & at(Notary) = Chambers & at(Pawnbroker) = Rialto & at(Friar) = Church;
at(Arlecchino) = Quay;

where(Ring) = Pawnbroker & where(Lute) = Florindo & where(Hat) = Captain;
where(Ducat) = Fishmarket & where(Sausage) = Innkeeper & where(Candlestick) = Widow;

guardian(Lucinda) = Pantalone & approved(Lucinda) = Captain & promised(Lucinda) = Captain & indoors(Lucinda);

// Venice believes whatever it hears. Pantalone believes what is witnessed and stamped.
forall(c : character) forall(s : character) heeds(c, s) = (c != Pantalone | s == Notary);

rich(Pantalone) & rich(Florindo);
forall(c : character) if(c != Notary) (believes(c, !rich(Florindo)) & believes(Notary, believes(c, !rich(Florindo))));
forall(c : character) if(c != Captain) (believes(c, rich(Captain)) & believes(Captain, believes(c, rich(Captain))));

action walk(who : character, from : place, to : place) {
  precondition: street(from, to) & at(who) == from & !indoors(who);
  effect: at(who) = to;
  consenting: who;
  observing(c : character): at(c) == from | at(c) == to;
};

action take(who : character, i : item, p : place) {
  precondition: at(who) == p & where(i) == p;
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

// Behind a fan, and always about a third party's money.
action gossip(who : character, whom : character, about : character, wealthy : boolean) {
  precondition: who != whom & about != who & about != whom & at(who) == at(whom) & heeds(whom, who)
    & ((who : rogue) | believes(who, rich(about) == wealthy));
  effect: believes(whom, rich(about) = wealthy);
  consenting: who;
  observing(c : character): c == who | c == whom;
};

// This and the next two are all over the city within the hour.
action approve(who : character, bride : lady, groom : suitor) {
  precondition: guardian(bride) == who & at(who) == at(bride) & promised(bride) == ? & approved(bride) != groom;
  effect: approved(bride) = groom & !indoors(bride);
  consenting: who;
};

// Whoever had his promise before is free, and her guardian must choose again.
action propose(groom : suitor, bride : lady) {
  precondition: at(groom) == at(bride) & promised(bride) == ? & (guardian(bride) == ? | approved(bride) == groom)
    & (forall(l : lady) (promised(l) != groom | !married(l)));
  effect: promised(bride) = groom
    & (forall(l : lady) if(l != bride & promised(l) == groom) (promised(l) = ? & approved(l) = ?));
  consenting: groom, bride;
};

action wed(who : priest, groom : suitor, bride : lady) {
  precondition: promised(bride) == groom & !married(bride) & where(Ring) == groom
    & at(who) == Church & at(groom) == Church & at(bride) == Church;
  effect: married(bride) & where(Ring) = bride;
  consenting: who, groom, bride;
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

// Nobody in Venice owns a thing without showing it off.
trigger admire(who : character, whom : character, i : item) {
  precondition: at(who) == at(whom) & at(who) != ? & where(i) == whom & believes(who, where(i) != whom);
  effect: believes(who, where(i) = whom);
};

utility(): married(Lucinda) & promised(Lucinda) == Florindo;

utility(Lucinda):
  if(promised(Lucinda) == Captain) 0 elseif(married(Lucinda)) 3 elseif(promised(Lucinda) == Florindo) 2 else 1;
utility(Florindo):
  (if(promised(Lucinda) != Florindo) 0 elseif(married(Lucinda)) 4 else 2) + (if(where(Ring) == Florindo) 1 else 0);
utility(Colombina): promised(Lucinda) != Captain;
// A dowry is good, but a fortune with no father attached is better.
utility(Captain): if(promised(Widow) == Captain & rich(Widow)) 2 elseif(promised(Lucinda) == Captain) 1 else 0;
utility(Widow): exists(s : suitor) (promised(Widow) == s & rich(s));
utility(Pantalone): exists(s : suitor) (approved(Lucinda) == s & rich(s));
// He takes two per cent of the settlement.
utility(Notary): exists(s : suitor) (approved(Lucinda) == s & rich(s));
utility(Pawnbroker): (if(where(Lute) == Pawnbroker) 2 else 0) + (if(where(Ring) == Pawnbroker) 1 else 0);
utility(Innkeeper): (if(where(Ducat) == Innkeeper) 2 else 0) + (if(where(Sausage) == Innkeeper) 1 else 0);
utility(Arlecchino): where(Sausage) == Arlecchino;
utility(Friar): (sum(l : lady) (if(married(l)) 2 else 0)) + (if(where(Candlestick) == Friar) 1 else 0);
