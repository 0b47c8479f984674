// Ann likes the Mill and the Inn equally. Each is two steps from the Cross, and a dinner at the Inn beats both.
entity Ann : character;
entity Bob : character;
entity Mill : place;
entity Lane : place;
entity Cross : place;
entity Road : place;
entity Inn : place;
property at(who : character) : place;
property path(a : place, b : place) : boolean;
property serving() : boolean;
property fed() : boolean;
property coins() : number;
at(Ann) = Cross;
at(Bob) = Cross;
path(Mill, Lane) & path(Lane, Cross) & path(Cross, Road) & path(Road, Inn);
action walk(who : character, from : place, to : place) {
  precondition: (at(who) == from) & (path(from, to) | path(to, from));
  effect: at(who) = to;
  consenting: who;
  observing(c : character): (at(c) == from) | (at(c) == to);
};
action ring_bell() { precondition: !serving(); effect: serving(); };
action dine(Ann) { precondition: serving() & (at(Ann) == Inn); effect: fed(); consenting: Ann; };
utility(): (at(Ann) == Mill) | (at(Ann) == Inn);
utility(Ann): if(fed()) 2 elseif((at(Ann) == Mill) | (at(Ann) == Inn)) 1 else 0;
