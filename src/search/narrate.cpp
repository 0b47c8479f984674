#include "search/narrate.hpp"

#include <algorithm>
#include <utility>

namespace intrigue {
namespace {

/// Lists the fluents that the value of a term rests on in one world.
class Witnesses {
 public:
  Witnesses(Worlds& worlds, WorldId world, TermId term) : code_(worlds.problem().code), read_(worlds.reader(world)) {
    visit(term);
  }
  [[nodiscard]] std::span<const Term* const> reads() const { return reads_; }

 private:
  void visit(TermId id) {
    const Term& term = code_[id];
    const std::span<const TermId> operands = code_.operands(term);
    if (term.reads_fluent()) {
      const auto same = [&](const Term* other) { return other->fluent == term.fluent && other->mind == term.mind; };
      if (std::ranges::none_of(reads_, same)) reads_.push_back(&term);
    } else if (term.op == TermOp::choose) {
      for (std::size_t at = 0; at < operands.size(); at += 2) {
        visit(operands[at]);
        if (read_.holds(operands[at])) return visit(operands[at + 1]);
      }
    } else {
      for (const TermId operand : operands) {
        const bool is_junction = term.op == TermOp::all || term.op == TermOp::any;
        if (is_junction && read_.holds(operand) == (term.op == TermOp::any)) return visit(operand);
      }
      for (const TermId operand : operands) visit(operand);
    }
  }

  const Code& code_;
  Evaluator<Worlds::Frames> read_;
  absl::InlinedVector<const Term*, 16> reads_;
};

/// `owner`'s utility in `world`, if the fluent that `read` reads had `code`.
double utility_with(Worlds& worlds, CharacterId owner, WorldId world, const Term& read, Word code) {
  const GroundProblem& ground = worlds.problem();
  WordBuffer changed = worlds.valuations().copy(worlds.values(worlds.belief(world, ground.code, read.mind)));
  read.slot.set(changed.data(), code);
  const auto frames = [&](MindId mind) {
    return mind == read.mind ? changed.data() : Worlds::Frames{&worlds, &ground.code, world}(mind);
  };
  // No world need have these values, so a zero divisor is no fault.
  bool divided_by_zero = false;
  return Evaluator(ground, ground.code, frames(here), frames, divided_by_zero).value(ground.utility(owner)).as_number();
}

void sum_up(Worlds& worlds, CharacterId owner, WorldId before, WorldId after, Plan& plan) {
  const GroundProblem& ground = worlds.problem();
  plan.utility_before = worlds.utility(before, owner);
  plan.utility_after = worlds.utility(after, owner);
  for (std::size_t at = 0; owner != nobody && at < ground.desires[owner].size(); ++at) {
    const bool is_met = worlds.reader(after).value(ground.desires[owner][at]).is_true();
    if (is_met == worlds.reader(before).value(ground.desires[owner][at]).is_true()) continue;
    (is_met ? plan.desires_met : plan.desires_lost).push_back(ground.problem.desires[owner][at].name);
  }
  const Witnesses witnesses(worlds, after, ground.utility(owner));
  plan.goal.reserve(witnesses.reads().size());
  for (const Term* read : witnesses.reads()) {
    const Fluent& fluent = ground.fluents[read->fluent];
    const Word code = worlds.reader(after).code_of(*read);
    const Word old = worlds.reader(before).code_of(*read);
    plan.goal.push_back({fluent_name(ground.problem, ground.code, fluent.key, read->mind),
                         to_string(ground.problem, fluent.decode(code)), code != old,
                         code != old && utility_with(worlds, owner, after, *read, old) > plan.utility_after});
  }
}

/// Adds a step to `owner`'s plan, with everyone else's reasons for it. False if the slice ended.
bool tell(Workshop& shop, Consent& consent, WorldId world, ActionId action, CharacterId owner, Horizon horizon,
          Plan& plan, const Commitment::Account& account = {}) {
  Step& step = plan.steps.emplace_back(Step{shop.problem.call(action), shop.problem.name(action), {}});
  for (const CharacterId who : shop.problem.actions[action].consenting) {
    if (who == owner) continue;
    const WorldId mind = shop.worlds.belief(world, who);
    std::optional<Consent::Grounds> grounds = consent.grounds({mind, action, who, horizon});
    shop.meter.poll();
    if (!grounds || shop.meter.halted()) return false;
    // Of their reasons, tell one that fits what they intend. Motives and preferences belong to the plan that they came
    // with.
    for (const auto& [keeper, kept] : account.plans) {
      if (keeper == who && !shop.model) grounds->plan = kept;
    }
    step.explanations.push_back(
        {shop.problem.name(who), {}, std::move(grounds->motives), std::move(grounds->preference)});
    Plan& expected = step.explanations.back().plan;
    WorldId imagined = shop.worlds.next(mind, action);
    Horizon left = horizon;
    for (const ActionId next : grounds->plan) {
      if (!tell(shop, *grounds->inner, imagined, next, who, left.inner(), expected)) return false;
      left = left.later();
      imagined = shop.worlds.next(imagined, next);
    }
    sum_up(shop.worlds, who, mind, imagined, expected);
  }
  return true;
}

}  // namespace

std::optional<Story> narrate(Workshop& shop, Horizon horizon, Moment start, std::span<const ActionId> steps) {
  Story story;
  story.steps.reserve(steps.size());
  Moment moment = start;
  for (const ActionId action : steps) {
    const Moment before = std::exchange(moment, {shop.worlds.next(moment.world, action)});
    Commitment::Account account;
    if (shop.commitment && shop.commitment->follow(before, action, moment, horizon, &account) != Answer::yes) return {};
    if (!tell(shop, shop.consent(), before.world, action, shop.player, horizon, story, account)) return {};
    story.steps.back().changes = std::move(account.changes);
  }
  sum_up(shop.worlds, nobody, start.world, moment.world, story);
  return story;
}

bool appraise(Workshop& shop, Horizon horizon, std::span<const ActionId> steps, Story& story) {
  WorldId world = shop.worlds.start();
  for (std::size_t at = 0; shop.model && at < steps.size(); ++at) {
    const WorldId earlier = std::exchange(world, shop.worlds.next(world, steps[at]));
    story.steps[at].feelings.clear();
    for (std::uint32_t number = 0; number < shop.problem.character_count(); ++number) {
      const auto who = id_at<CharacterId>(number);
      const WorldId before = shop.worlds.belief(earlier, who);
      const WorldId after = shop.worlds.belief(world, who);
      if (before == after) continue;
      std::optional<Feelings> feelings = shop.model->feelings(who, before, after, horizon);
      if (!feelings) return false;
      // Some belief models give a mind a new id when nothing in it has changed.
      const auto is_new = [](const Emotion& felt) {
        return felt.kind != EmotionKind::hope && felt.kind != EmotionKind::fear;
      };
      if (shop.worlds.values(before) != shop.worlds.values(after) || std::ranges::any_of(feelings->emotions, is_new)) {
        story.steps[at].feelings.push_back(std::move(*feelings));
      }
    }
  }
  return true;
}

}  // namespace intrigue
