// The Dark Lighthouse
//
// Morwenna keeps the light on Gull Rock. Crake, a wrecker, lives on what the reef brings him. Tonight the Petrel is
// due, with brandy in her hold and Morwenna's brother at her helm.
//
// The author wants the wrecker in irons and the ship safe, and may send in the weather. Nobody can be arrested for
// what he only meant to do, so somebody has to give Crake his chance.

entity Morwenna : character;
entity Crake : character;
entity Exciseman : character;
entity Jory : character;  // Master of the Petrel.

property fog() : boolean;
property lamp_lit() : boolean;
property false_light() : boolean;  // A lantern on the cliff, where a pilot would take it for the harbour.
property warned() : boolean;
property ambush() : boolean;
property in_irons() : boolean;
property in_harbour() : boolean;
property wrecked() : boolean;

lamp_lit();

// Nobody consents to weather, so no character can plan on it.
action fog_rolls_in() {
  precondition: !fog();
  effect: fog();
};

action whisper_plan(Morwenna, Exciseman) {
  precondition: !warned();
  effect: warned();
  consenting: Morwenna;
  observing(c : character): (c == Morwenna) | (c == Exciseman);
};

// On a clear night he would be seen from the village, and he must be there before Crake is.
action hide_on_the_cliff(Exciseman) {
  precondition: warned() & fog() & !false_light() & !ambush();
  effect: ambush();
  consenting: Exciseman;
  observing(c : character): (c == Morwenna) | (c == Exciseman);
};

// The one thing a keeper must never do.
action put_out_the_lamp(Morwenna) {
  precondition: lamp_lit() & !in_irons();
  effect: !lamp_lit();
  consenting: Morwenna;
};

action hang_false_light(Crake) {
  precondition: !lamp_lit() & !false_light() & !in_irons();
  effect: false_light();
  consenting: Crake;
};

action arrest(Exciseman, Crake) {
  precondition: ambush() & false_light();
  effect: in_irons() & !false_light();
  consenting: Exciseman;
};

action relight_the_lamp(Morwenna) {
  precondition: !lamp_lit();
  effect: lamp_lit();
  consenting: Morwenna;
};

// Jory steers for whichever light he sees.
action steer_for_the_light(Jory) {
  precondition: (lamp_lit() | false_light()) & !in_harbour() & !wrecked();
  effect: if(false_light()) wrecked() else in_harbour();
  consenting: Jory;
};

// From the sea, one light is like another.
trigger mistake_the_light() {
  precondition: believes(Jory, false_light());
  effect: believes(Jory, !false_light() & lamp_lit());
};

utility(): in_irons() & in_harbour();

// While Crake is free, every ship is in danger. Catching him is worth a few dark minutes.
utility(Morwenna): if(wrecked()) 0 else ((if(in_irons()) 2 else 0) + (if(lamp_lit()) 1 else 0));
utility(Crake): wrecked() & !in_irons();
// An arrest would make his name, and a night on watch is paid double whether he makes one or not.
utility(Exciseman): if(in_irons()) 2 elseif(ambush()) 1 else 0;
utility(Jory): in_harbour();
