// The two counters can rise for ever and are always equal, so a search for a gap between them never ends.
property a() : number;
property b() : number;
action step() { effect: a() = a() + 1 & b() = b() + 1; };
action leap() { effect: a() = a() + b() & b() = b() + a(); };
utility(): a() > b();
