// lang/builder.hpp: builds a problem from C++, without text.
//
//   using namespace intrigue::build;
//   ProblemBuilder errand("errand");
//   const Formula tom = errand.entity("Tom", {"character"});
//   const Formula market = errand.entity("Market", {"place"});
//   const Formula who = variable("who", "character");
//   const Formula to = variable("to", "place");
//   const Fluent at = errand.property("at", {who}, "place");
//   errand.action("walk", {who, to}, {.precondition = at(who) != to, .effect = set(at(who), to), .consenting = {who}});
//   errand.utility(at(tom) == market);
//   errand.utility(tom, at(tom) == market);
//   intrigue::Result<intrigue::Problem> problem = errand.build();
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"
#include "intrigue/lang/problem.hpp"

namespace intrigue::build {

/// An expression or an effect that is not checked yet. It refers to things by name, as text does, and is cheap to
/// copy. Its operators group as C++ groups them.
class Formula {
 public:
  struct Data;

  /// From a `bool` or a number.
  template <class T>
    requires std::is_arithmetic_v<T>
  Formula(T x)  // NOLINT(google-explicit-constructor)
      : Formula(std::same_as<T, bool> ? Value::boolean(x != T{}) : Value::number(static_cast<double>(x))) {}
  explicit Formula(Data data);

  [[nodiscard]] const Data& data() const { return *data_; }

 private:
  explicit Formula(Value value);

  std::shared_ptr<const Data> data_;
};

/// `?`.
[[nodiscard]] Formula unknown();
/// Declares a variable where it is given as a parameter or a binder, and refers to it anywhere else.
[[nodiscard]] Formula variable(std::string name, std::string type);

/// A property's name, to be called with variables and constants.
struct Fluent {
  std::string name;

  [[nodiscard]] Formula with(std::vector<Formula> arguments) const;
  template <class... Arguments>
  [[nodiscard]] Formula operator()(const Arguments&... arguments) const {
    return with({Formula(arguments)...});
  }
};

[[nodiscard]] Formula believes(Formula character, Formula body);
/// The effect `fluent = value`.
[[nodiscard]] Formula set(Formula fluent, Formula value);
[[nodiscard]] Formula is_a(Formula value, std::string type);
/// `if`; a `when` as `otherwise` makes an `elseif`.
[[nodiscard]] Formula when(Formula test, Formula branch, std::optional<Formula> otherwise = std::nullopt);
[[nodiscard]] Formula all(std::vector<Formula> parts);
[[nodiscard]] Formula any(std::vector<Formula> parts);
[[nodiscard]] Formula forall(const Formula& binder, Formula body);
[[nodiscard]] Formula exists(const Formula& binder, Formula body);
[[nodiscard]] Formula sum(const Formula& binder, Formula body);
[[nodiscard]] Formula product(const Formula& binder, Formula body);

[[nodiscard]] Formula operator!(const Formula& a);
[[nodiscard]] Formula operator&&(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator||(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator==(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator!=(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator<(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator<=(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator>(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator>=(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator+(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator-(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator*(const Formula& a, const Formula& b);
[[nodiscard]] Formula operator/(const Formula& a, const Formula& b);

struct Observing {
  /// A variable.
  Formula observer;
  Formula condition;
};

struct ActionSections {
  Formula precondition = true;
  Formula effect = true;
  std::vector<Formula> consenting{};
  /// Everybody observes when it is absent.
  std::optional<Observing> observing{};
};

/// Each call is one statement of the language. Nothing fails before `build`, which runs the checker that text goes
/// through, strictly. A parameter is a `variable` or a constant.
class ProblemBuilder {
 public:
  explicit ProblemBuilder(std::string name);
  ProblemBuilder(ProblemBuilder&& other) noexcept;
  ProblemBuilder& operator=(ProblemBuilder&& other) noexcept;
  ~ProblemBuilder();

  void type(const std::string& name, const std::vector<std::string>& parents = {});
  Formula entity(const std::string& name, const std::vector<std::string>& types);
  Fluent property(const std::string& name, const std::vector<Formula>& parameters, const std::string& type);
  void action(const std::string& name, const std::vector<Formula>& parameters, const ActionSections& sections);
  void trigger(const std::string& name, const std::vector<Formula>& parameters, const Formula& precondition,
               const Formula& effect);
  void initially(const Formula& effect);
  /// The author's.
  void utility(const Formula& body);
  void utility(const Formula& character, const Formula& body);
  /// In place of a character's utility. A higher rank outweighs all their lower desires together.
  void desire(const std::string& name, const Formula& character, const Formula& condition, int rank = 1);
  /// These four fill in a character's `Temperament`.
  void trait(const Formula& character, Trait which, double value);
  void likes(const Formula& character, const Formula& other, double value);
  void tolerance(const Formula& character, double value);
  void span(const Formula& character, double value);

  Result<Problem> build() const;

 private:
  struct Draft;
  std::unique_ptr<Draft> draft_;
};

}  // namespace intrigue::build
