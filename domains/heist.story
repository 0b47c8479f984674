// The Star of Samarkand
//
// Vesper wants the museum's great sapphire. She cannot open the vault, and she cannot get past the Inspector at the
// door. So she will need the Curator to hand her the stone, and the Inspector to call her a cab.
//
// The author asks only that she gets away with it. The planner finds the steps, and a reason for everyone who takes one.

entity Vesper : character;     // A thief.
entity Curator : character;    // Has the only key to the vault, and a horror of scandal.
entity Inspector : character;  // Lets nobody leave while the vault is open. Prides himself on his manners.

property in_vault() : boolean;
property holder() : character;  // Who has the stone that everyone is looking at; ? while it is locked away.
property scandal() : boolean;
property visiting() : boolean;
property jeweller() : boolean;  // Whether Vesper is one. She is not.
property vouched_for() : boolean;
property star_up_sleeve() : boolean;
property away() : boolean;

in_vault();

// "Sir, I regret to inform your readers that the Star of Samarkand is glass. A Friend."
action write_to_the_newspaper(Vesper) {
  precondition: !scandal() & !vouched_for();
  effect: scandal();
  consenting: Vesper;
};

// An eyeglass, an Antwerp accent and a very good card. This changes what people believe, not what is so.
action arrive_as_a_jeweller(Vesper) {
  precondition: scandal() & !visiting();
  effect: visiting() & believes(Curator, jeweller() & believes(Vesper, jeweller()));
  consenting: Vesper;
};

action unlock_the_vault(Curator) {
  precondition: in_vault();
  effect: !in_vault() & (holder() = Curator);
  consenting: Curator;
};

action hand_over_the_star(Curator, Vesper) {
  precondition: visiting() & (holder() == Curator);
  effect: holder() = Vesper;
  consenting: Curator;
};

// She turns to the window, for the light. Nobody else sees it, so nobody else's beliefs change.
action switch_it_for_glass(Vesper) {
  precondition: (holder() == Vesper) & !star_up_sleeve();
  effect: star_up_sleeve();
  consenting: Vesper;
  observing(c : character): c == Vesper;
};

action declare_it_genuine(Vesper) {
  precondition: scandal() & (holder() == Vesper);
  effect: !scandal() & vouched_for() & (holder() = Curator);
  consenting: Vesper;
};

action lock_it_safely_away(Curator) {
  precondition: holder() == Curator;
  effect: in_vault() & (holder() = ?);
  consenting: Curator;
};

action call_a_cab(Inspector, Vesper) {
  precondition: vouched_for() & in_vault() & !away();
  effect: away();
  consenting: Inspector, Vesper;
};

utility(): star_up_sleeve() & away();

// A jeweller would want only to give her opinion, and that is the Vesper whom the Curator imagines.
utility(Vesper):
  if(jeweller()) (if(vouched_for()) 1 else 0)
  elseif(star_up_sleeve() & away()) 2
  elseif(star_up_sleeve()) 1
  else 0;
utility(Curator): if(scandal()) 0 elseif(in_vault()) 2 else 1;
utility(Inspector): away();
