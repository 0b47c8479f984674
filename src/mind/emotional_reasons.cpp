#include "mind/emotional_reasons.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace intrigue {
namespace {

constexpr std::size_t joy = 0;
constexpr std::size_t relieved = 1;
constexpr std::size_t first_regard = 2;

std::uint64_t bits_of(double number) { return Value::number(number).bits(); }

}  // namespace

AimId EmotionalReasons::begin(CharacterId who, SurfaceId surface, double lowest) {
  const auto thread_for = [&](CharacterId one) {
    return Thread{bits_of(shop_.surfaces.utility(surface, one)), 0, one};
  };
  absl::InlinedVector<Thread, 8> threads{thread_for(who), {bits_of(lowest), 0, who}};
  for (const Role::Regard& regard : appraiser_.cast().roles[who].regards) threads.push_back(thread_for(regard.other));
  return aims_.intern(threads).first;
}

AimId EmotionalReasons::aim(CharacterId who, WorldId world, Horizon horizon) {
  const double lowest = appraiser_.security({who, world, horizon}).lowest;
  return shop_.meter.refused() ? no_aim : begin(who, shop_.surfaces.of(world), lowest);
}

AimId EmotionalReasons::passing(AimId aim, const Stride& stride, Horizon horizon) {
  absl::InlinedVector<Thread, 8> threads(aims_[aim].begin(), aims_[aim].end());
  const CharacterId who = threads[joy].who;
  const auto change = [&](CharacterId one) {
    return shop_.surfaces.utility(stride.after, one) - shop_.surfaces.utility(shop_.surfaces.of(stride.from), one);
  };
  const double own_change = change(who);
  if (own_change > 0) threads[joy].fired = 1;
  for (std::size_t at = first_regard; const Role::Regard& regard : role_of(threads).regards) {
    if (gladness(regard.way, own_change, change(regard.other)) > 0) threads[at].fired = 1;
    ++at;
  }
  if (threads[relieved].fired == 0 && is_costly(aim)) {
    const Standpoint before{who, stride.from, horizon};
    const Security earlier = appraiser_.security(before);
    const WorldId after = shop_.worlds.next(stride.from, stride.action);
    if (earlier.fear() > 0 && relief(earlier, appraiser_.security(before.in(after))) > 0) threads[relieved].fired = 1;
  }
  return shop_.meter.refused() ? no_aim : aims_.intern(threads).first;
}

double EmotionalReasons::fortune(Threads threads, std::size_t position, SurfaceId surface) {
  if (threads[position].fired == 0) return 0;
  const auto change = [&](const Thread& thread) {
    return shop_.surfaces.utility(surface, thread.who) - start_of(thread);
  };
  const Way way = position == joy ? Way::up : role_of(threads).regards[position - first_regard].way;
  return gladness(way, change(threads[joy]), change(threads[position]));
}

EmotionalReasons::Strengths EmotionalReasons::strengths(AimId aim, WorldId world, Horizon horizon) {
  const Threads threads = aims_[aim];
  Strengths result(threads.size());
  for (std::size_t at = 0; at < threads.size(); ++at) {
    if (at != relieved) {
      result[at] = fortune(threads, at, shop_.surfaces.of(world));
    } else if (threads[at].fired != 0) {
      result[at] = relief(security_at_start(threads), appraiser_.security({threads[joy].who, world, horizon}));
    }
  }
  return result;
}

EmotionalReasons::Strengths EmotionalReasons::strengths_after(AimId aim, WorldId world, std::span<const ActionId> steps,
                                                              Horizon horizon) {
  for (const ActionId action : steps) {
    if (aim == no_aim) break;
    const WorldId after = shop_.worlds.next(world, action);
    aim = passing(aim, {std::exchange(world, after), action, shop_.surfaces.of(after)}, horizon);
  }
  return aim == no_aim ? Strengths() : strengths(aim, world, horizon);
}

bool EmotionalReasons::pays_off(CharacterId who, const Stride& stride, Horizon horizon) {
  const AimId start = aim(who, stride.from, horizon);
  return start != no_aim && success(start, stride, horizon);
}

std::optional<EmotionalReasons::Gain> EmotionalReasons::success(AimId aim, const Stride& stride, Horizon horizon) {
  aim = passing(aim, stride, horizon);
  if (aim == no_aim || std::ranges::count(aims_[aim], 1U, &Thread::fired) == 0) return {};
  const Strengths found = strengths(aim, shop_.worlds.next(stride.from, stride.action), horizon);
  if (shop_.meter.refused() || std::ranges::max(found) == 0) return {};
  absl::InlinedVector<std::uint64_t, 8> bits(found.size());
  std::ranges::transform(found, bits.begin(), bits_of);
  return gains_.intern(bits).first;
}

bool EmotionalReasons::matches(AimId aim, WorldId world, std::span<const ActionId> steps, Gain gain, Horizon horizon) {
  // What the utilities settle is tested first, as Relief takes a search.
  SurfaceId end = shop_.surfaces.of(world);
  for (const ActionId action : steps) end = shop_.surfaces.attempt(end, action);
  const auto wanted = [](std::uint64_t bits) { return std::bit_cast<double>(bits); };
  const Thread own = aims_[aim][joy];
  const double wanted_joy = wanted(gains_[gain][joy]);
  if (wanted_joy > 0 && !(shop_.surfaces.utility(end, own.who) - start_of(own) >= wanted_joy)) return false;
  return std::ranges::equal(strengths_after(aim, world, steps, horizon), gains_[gain], std::greater_equal(), {},
                            wanted);
}

// A plan that stopped here would defeat any that goes on without making some reason stronger.
Estimate EmotionalReasons::estimate(AimId aim, SurfaceId surface) {
  if (is_costly(aim)) return {.steps = 1, .vague = true};
  const Threads threads = aims_[aim];
  std::uint32_t steps = Estimate::unreachable;
  for (std::size_t at = 0; at < threads.size() && steps > 1; ++at) {
    if (at == relieved) continue;
    const CharacterId who = threads[at].who;
    const double passed =
        fortune(threads, at, surface) > 0 ? shop_.surfaces.utility(surface, who) : start_of(threads[at]);
    const Way way = at == joy ? Way::up : role_of(threads).regards[at - first_regard].way;
    if (const std::optional<Target> target = beyond(who, passed, way, Company::emotional)) {
      const TargetId id = shop_.estimator.intern(*target);
      steps = std::min(steps, shop_.estimator.estimate(id, shop_.surfaces.values(surface)).steps);
    }
  }
  return {.steps = std::max(steps, 1U), .vague = true};
}

bool EmotionalReasons::may_open(const Choice& choice) {
  const SurfaceId before = shop_.surfaces.of(choice.mind);
  if (!shop_.surfaces.possible(before, choice.action) || !may_matter(choice.action)) return false;
  const Horizon horizon = choice.horizon;
  const double utility = shop_.surfaces.utility(before, choice.who);
  if (horizon.outlook > 0 && appraiser_.expectations().is_threatened(choice.who)) {
    const std::optional<Target> harm = beyond(choice.who, utility, Way::down, horizon.company());
    const auto steps_to = [&](const Target& target) {
      return shop_.estimator.estimate(shop_.estimator.intern(target), shop_.surfaces.values(before)).steps;
    };
    if (harm && steps_to(*harm) <= horizon.outlook) return true;
  }
  const Stride stride{choice.mind, choice.action, shop_.surfaces.attempt(before, choice.action)};
  const AimId aim = begin(choice.who, before, utility);
  const AimId later = passing(aim, stride, horizon);
  return later == no_aim || std::ranges::count(aims_[later], 1U, &Thread::fired) > 0 ||
         (horizon.steps > 0 && estimate(later, stride.after).steps <= horizon.steps);
}

std::vector<Emotion> EmotionalReasons::motives(const Standpoint& start, std::span<const ActionId> steps) {
  const Strengths found =
      strengths_after(aim(start.who, start.world, start.horizon), start.world, steps, start.horizon);
  std::vector<Emotion> felt;
  for (std::size_t at = 0; at < found.size(); ++at) {
    if (found[at] == 0) continue;
    if (at == joy) {
      felt.push_back(appraiser_.emotion(EmotionKind::joy, start.who, found[at]));
    } else if (at == relieved) {
      felt.push_back(appraiser_.emotion(EmotionKind::relief, start.who, found[at], nobody,
                                        appraiser_.expectations().furthest(start, Way::down)));
    } else {
      const auto [other, way] = appraiser_.cast().roles[start.who].regards[at - first_regard];
      felt.push_back(appraiser_.emotion(way == Way::up ? EmotionKind::happy_for : EmotionKind::gloating, start.who,
                                        found[at], other));
    }
  }
  std::ranges::stable_sort(felt, {}, &Emotion::kind);
  return felt;
}

}  // namespace intrigue
