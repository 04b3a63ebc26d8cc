// `quadlaw exponent`.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "cli/interrupts.hpp"
#include "cli/model_flags.hpp"
#include "cli/progress.hpp"
#include "cli/regime.hpp"
#include "quadlaw/exponent_experiment.hpp"
#include "reports/json.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

/// For α + 2β. That measurement needs no added tail, so it guards the one that does.
constexpr double kEscapeRateTolerance = 0.03;

/// After this long, the pace of the runs is trusted to say whether they will end in time.
constexpr double kSettlingSeconds = 10;

struct ExponentQuestion {
  Exponents paper;
  double predicted;  ///< the paper's time exponent, or the user's in its place
  std::uint64_t seed;
  double max_seconds;
};

struct ExponentAnswer {
  std::string verdict;
  std::string reason;
  int exit_code;
  std::optional<ExponentMeasurement> measurement{};
};

std::string design_text(const ExponentDesign& design) {
  using reports::field;
  const PowerLaw& law = design.law;
  return fmt::format("Theorem 1's time exponent at α = {}, β = {}\n", law.alpha, law.beta) +
         field("runs", fmt::format("SGD at d = {}, r = {}, width {}, η = {:.3g}, δ = {:.3g}; {}, "
                                   "{:.3g} steps in all",
                                   law.d, law.r, design.width, design.eta, design.delta,
                                   reports::counted(design.seeds, "seed"), design.total_steps)) +
         field("window", fmt::format("from the escape of mode {} to that of mode {}",
                                     design.first_mode, design.last_mode)) +
         field("adjustments",
               fmt::format("This is not Theorem 1 as printed. The initial weights are scaled by "
                           "{:g}, which acts as a larger d; the teacher's tail beyond r is added "
                           "to the risk; and time is divided by the escape logarithm, "
                           "log(s/ℓ₀ − 1). None of these uses the formula for the exponent.",
                           design.init_scale));
}

ExponentAnswer judge_measurement(const ExponentQuestion& question, const ExponentMeasurement& m) {
  const std::string band = fmt::format("{:.4g} ± {}", question.predicted, kExponentTolerance);
  const Agreement agreement = judge_exponent(m.interval, question.predicted);
  if (agreement == Agreement::disagrees) {
    return {"fails", "the interval lies wholly outside " + band, kFailed, m};
  }
  if (agreement == Agreement::undecided) {
    return {"undecided", "the interval lies partly inside " + band, kUndecided, m};
  }
  if (!(std::abs(m.rate_exponent - question.paper.rate) <= kEscapeRateTolerance)) {
    return {"undecided",
            fmt::format("the interval lies inside {}, but the escape rate misses α + 2β by over {}",
                        band, kEscapeRateTolerance),
            kUndecided, m};
  }
  return {"supported", "the interval lies inside " + band + ". A simulation is no proof", kDone, m};
}

ExponentAnswer answer_question(const ExponentQuestion& question, const ExponentDesign& design,
                               double estimate) {
  const auto too_long = [&](double seconds) {
    return ExponentAnswer{
        "undecided",
        fmt::format("the runs would take about {} here, and --max-seconds is {:g}; raise it to "
                    "well above {:.3g} to wait for them",
                    reports::duration_text(seconds), question.max_seconds, seconds),
        kUndecided};
  };
  if (design.total_steps <= 0) {
    return {"undecided", "the spectrum is so steep that the window's last mode starts half learned",
            kUndecided};
  }
  if (!(estimate <= question.max_seconds)) return too_long(estimate);

  Progress progress("measuring");
  const ExponentMeasurement measurement = measure_exponent(design, question.seed, [&](double done) {
    progress.show(done);
    if (done > 0) estimate = progress.seconds() / done;
    const bool hopeless = estimate > question.max_seconds &&
                          progress.seconds() > std::min(kSettlingSeconds, question.max_seconds);
    return !interrupted() && !hopeless;
  });
  using Status = ExponentMeasurement::Status;
  if (measurement.status == Status::finished) return judge_measurement(question, measurement);
  if (measurement.status == Status::diverged) return {"undecided", "a run diverged", kFailed};
  if (interrupted()) return {"undecided", "interrupted", interrupted_exit_code()};
  return too_long(estimate);
}

std::string answer_text(const ExponentQuestion& question, const ExponentAnswer& answer) {
  using reports::field;
  std::string text = field("predicted", fmt::format("{:.4f}, by Theorem 1", question.paper.time));
  if (question.predicted != question.paper.time) {
    text += field("in its place", fmt::format("{:.4f}, from --expect", question.predicted));
  }
  if (const auto& m = answer.measurement) {
    text += field("measured", fmt::format("{:.4f}, in the interval [{:.4f}, {:.4f}]", m->measured,
                                          m->interval.low, m->interval.high));
    text += field("raw slope", fmt::format("{:.4f}, of log risk against log time with no tail and "
                                           "no logarithm",
                                           m->raw_slope));
    text += field("escape rate", std::isnan(m->rate_exponent)
                                     ? "not measured: a mode was never half learned"
                                     : fmt::format("{:.4f}, against α + 2β = {:.4f}",
                                                   m->rate_exponent, question.paper.rate));
  }
  return text + field("verdict", answer.verdict + ": " + answer.reason);
}

reports::Json answer_json(const ExponentQuestion& question, const ExponentAnswer& answer) {
  using reports::Json;
  const auto& m = answer.measurement;
  return {{"seed", question.seed},
          {"predicted", question.predicted},
          {"paper_exponent", question.paper.time},
          {"measured", m ? Json(m->measured) : Json()},
          {"interval", m ? Json{m->interval.low, m->interval.high} : Json()},
          {"raw_slope", m ? Json(m->raw_slope) : Json()},
          {"rate_predicted", question.paper.rate},
          {"rate_measured", m ? Json(m->rate_exponent) : Json()},
          {"tolerance", kExponentTolerance},
          {"verdict", answer.verdict},
          {"reason", answer.reason}};
}

reports::Json design_json(const ExponentDesign& design) {
  return {{"alpha", design.law.alpha},
          {"beta", design.law.beta},
          {"d", design.law.d},
          {"r", design.law.r},
          {"width", design.width},
          {"init_scale", design.init_scale},
          {"first_mode", design.first_mode},
          {"last_mode", design.last_mode},
          {"eta", design.eta},
          {"delta", design.delta},
          {"seeds", design.seeds},
          {"total_steps", design.total_steps}};
}

int test_exponent(const Arguments& arguments) {
  const std::optional<Exponents> paper = typed_exponents(arguments);
  if (!paper) {
    throw std::invalid_argument(fmt::format(
        "Theorem 1 needs α + β > ½, and --alpha {} with --beta {} gives no more than ½; raise one",
        arguments["alpha"].text, arguments["beta"].text));
  }
  const ExponentQuestion question{*paper, arguments.number("expect", {0}).value_or(paper->time),
                                  arguments.seed(),
                                  arguments.number("max-seconds", kPositive).value_or(600)};
  const auto json = arguments.output_file("json");
  const ExponentDesign design = design_exponent_experiment(*arguments.number("alpha", kDecayRange),
                                                           *arguments.number("beta", kDecayRange));
  catch_interrupts();
  fmt::print("{}", design_text(design));
  const double estimate = estimate_seconds(design);
  const ExponentAnswer answer = answer_question(question, design, estimate);
  if (json) {
    reports::Json members = answer_json(question, answer);
    members["estimated_seconds"] = estimate;
    members["design"] = design_json(design);
    reports::write_json(*json, members);
  }
  fmt::print("{}", answer_text(question, answer));
  return answer.exit_code;
}

}  // namespace

Command exponent_command() {
  using enum Flag::Kind;
  return {
      "exponent", "Measure the time exponent with real SGD, and judge the paper's",
      "quadlaw exponent --alpha 0.6 --beta 0.1 --json exponent.json",
      joined({decay_flags(true),
              {{"expect", number, "P", "judge this positive decay rate in the paper's place"},
               {"seed", number, "N", "of the runs [1]"},
               {"max-seconds", number, "X", "if it takes longer, the verdict is undecided [600]"},
               {"json", path, "FILE", "also write the result here"}}}),
      test_exponent};
}

}  // namespace quadlaw::cli
