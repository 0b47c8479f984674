// Tom's Tale
//
// Tom is ill and has two coins. The Merchant in town stocks one bottle of medicine and one sword. Healing herbs grow
// in the forest for anyone to pick, but that is where the Bandit lives.
//
// Tom can buy his cure, steal it or brew it. Which he does depends on who he is, so this file gives him no traits.
// And a sword only makes him poorer: he buys one only if an end to his fear counts as a reason.
//
// After the story in Shirvani, Ware and Baker, "Personality and Emotion in Strong-Story Narrative Planning" (2023).
// The rules and the numbers are our own.

type place;
type item;

entity Tom : character;
entity Merchant : character;
entity Bandit : character;
entity Home : place;
entity Town : place;
entity Forest : place;
entity Medicine : item;
entity Sword : item;

property at(who : character) : place;
property coins(who : character) : number;
property has(who : character, thing : item) : boolean;

at(Tom) = Home;
coins(Tom) = 2;
at(Merchant) = Town;
has(Merchant, Medicine);
has(Merchant, Sword);
at(Bandit) = Forest;

action walk(Tom, from : place, to : place) {
  precondition: at(Tom) == from & from != to;
  effect: at(Tom) = to;
  consenting: Tom;
  observing(c : character): at(c) == from | at(c) == to;
};

action brew(Tom) {
  precondition: at(Tom) == Forest & !has(Tom, Medicine);
  effect: has(Tom, Medicine);
  consenting: Tom;
  observing(c : character): at(c) == Forest;
};

// Everything in the shop costs one coin.
action buy(Tom, thing : item, Merchant) {
  precondition: at(Tom) == Town & has(Merchant, thing) & !has(Tom, thing) & coins(Tom) >= 1;
  effect:
    has(Tom, thing) & !has(Merchant, thing) &
    coins(Tom) = coins(Tom) - 1 & coins(Merchant) = coins(Merchant) + 1;
  consenting: Tom, Merchant;
  observing(c : character): at(c) == Town;
};

// A bottle fits under a coat. A sword does not.
action steal(Tom, Medicine, Merchant) {
  precondition: at(Tom) == Town & has(Merchant, Medicine) & !has(Tom, Medicine);
  effect: has(Tom, Medicine) & !has(Merchant, Medicine);
  consenting: Tom;
  observing(c : character): at(c) == Town;
};

action give_coin(Tom, Merchant) {
  precondition: at(Tom) == Town & coins(Tom) >= 1;
  effect: coins(Tom) = coins(Tom) - 1 & coins(Merchant) = coins(Merchant) + 1;
  consenting: Tom;
  observing(c : character): at(c) == Town;
};

// The Bandit never troubles an armed man.
action rob(Bandit, Tom) {
  precondition: at(Bandit) == at(Tom) & at(Tom) != ? & coins(Tom) > 0 & !has(Tom, Sword);
  effect: coins(Tom) = 0 & coins(Bandit) = coins(Bandit) + coins(Tom);
  consenting: Bandit;
  observing(c : character): at(c) == at(Tom);
};

// People see who is with them, who is not, and what each one carries.
trigger meet(c : character, other : character, here : place) {
  precondition: at(c) == here & at(other) == here & believes(c, at(other)) != here;
  effect: believes(c, at(other)) = here;
};

trigger miss(c : character, other : character, here : place) {
  precondition: at(c) == here & at(other) != here & believes(c, at(other)) == here;
  effect: believes(c, at(other)) = ?;
};

trigger see_purse(c : character, other : character) {
  precondition: at(c) == at(other) & at(c) != ? & believes(c, coins(other)) != coins(other);
  effect: believes(c, coins(other)) = coins(other);
};

trigger see_goods(c : character, other : character, thing : item) {
  precondition: at(c) == at(other) & at(c) != ? & believes(c, has(other, thing)) != has(other, thing);
  effect: believes(c, has(other, thing)) = has(other, thing);
};

utility(): has(Tom, Medicine);

utility(Tom): coins(Tom) + (if(has(Tom, Medicine)) 2 else 0);
utility(Merchant): (2 * coins(Merchant)) + (sum(thing : item) (if(has(Merchant, thing)) 1 else 0));
utility(Bandit): coins(Bandit);

// From penniless and ill to cured with both coins: his feelings are measured against this.
span(Tom): 4;
