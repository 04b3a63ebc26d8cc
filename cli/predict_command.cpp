// `quadlaw predict`.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/model_flags.hpp"
#include "cli/regime.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/theory.hpp"
#include "reports/json.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

using reports::field;
using reports::Json;

/// One part of the prediction, for people and for scripts.
struct Prediction {
  std::string text;
  Json members;
};

Prediction predict_exponents(const std::optional<Exponents>& exponents) {
  if (!exponents) {
    return {
        "\nNotice: Theorem 1 needs α + β > ½, so it gives no exponents here. What follows still "
        "applies.\n",
        {{"time_exponent", nullptr}, {"width_exponent", nullptr}, {"rate_exponent", nullptr}}};
  }
  const auto row = [](const char* label, double value, const char* formula) {
    return field(label, fmt::format("{:.4g} = {}", value, formula));
  };
  return {
      "\nTheorem 1's exponents, as decay rates. They are limits: a finite run's raw slope "
      "differs.\n" +
          row("time", exponents->time, "(2(α + β) − 1)/(α + 2β)") +
          row("width", exponents->width, "2(α + β) − 1") +
          row("escape rate", exponents->rate, "α + 2β"),
      {{"time_exponent", exponents->time},
       {"width_exponent", exponents->width},
       {"rate_exponent", exponents->rate}}};
}

Prediction predict_sizes(const Theory& theory, const Model& model) {
  const double dimension = theory.effective_dimension();
  const double floor = theory.rank_floor(model.width);
  return {fmt::format("\nEffective dimension, tr Σ / ‖Σ‖: {:.4g}\n"
                      "Rank floor, the least excess risk at this width: {:.4g}\n",
                      dimension, floor),
          {{"effective_dimension", dimension}, {"rank_floor", floor}}};
}

/// At width = d the Stiefel gradient vanishes, and beyond it there is no Stiefel manifold.
bool stiefel_can_learn(const Model& model) { return model.width < model.law.d; }

Prediction predict_schedules(const Theory& theory, const Model& model) {
  Prediction part{"\nSafe settings, which `quadlaw run` takes unless told otherwise\n",
                  {{"sgd", nullptr}, {"stiefel", nullptr}}};
  const auto add = [&](const char* name, Algorithm algorithm) {
    const Schedule plan = theory.schedule(algorithm, model.width, model.noise);
    const double steps = default_steps(plan, plan.rates.eta);
    const bool has_bias = algorithm == Algorithm::sgd;
    part.text += field(
        name, fmt::format("η = {:.3g}{}; {:.3g} steps, to time {:.3g}, to learn {}", plan.rates.eta,
                          has_bias ? fmt::format(", δ = {:.3g}", plan.rates.delta) : "", steps,
                          steps * plan.rates.eta, reports::counted(plan.modes, "mode")));
    part.members[name] = {{"eta", plan.rates.eta},
                          {"delta", has_bias ? Json(plan.rates.delta) : Json()},
                          {"steps", steps},
                          {"modes", plan.modes}};
  };
  add("sgd", Algorithm::sgd);
  if (stiefel_can_learn(model)) add("stiefel", Algorithm::stiefel);
  return part;
}

/// 1, 2, 4, … and the last mode that the student can hold, in at most about a dozen rows.
std::vector<Index> modes_to_show(const Model& model) {
  const Index last = std::min(model.width, model.law.r);
  const Index factor = last <= 4096 ? 2 : 10;
  std::vector<Index> modes;
  for (Index mode = 1; mode < last; mode *= factor) modes.push_back(mode);
  modes.push_back(last);
  return modes;
}

Prediction predict_escapes(const Theory& theory, const Model& model) {
  const auto row = [](const auto& mode, const auto& sgd, const auto& stiefel) {
    return fmt::format("  {:<17} {:<13} {}\n", mode, sgd, stiefel);
  };
  std::string text =
      "\nEscape times: when a mode is half learned, or 0 if it starts so. Time is η · step.\n" +
      row("mode", "sgd", "stiefel");
  Json rows = Json::array();
  for (const Index mode : modes_to_show(model)) {
    const double sgd = theory.escape_time(static_cast<double>(mode));
    std::optional<double> stiefel;
    if (stiefel_can_learn(model)) {
      stiefel = theory.stiefel_escape_time(static_cast<double>(mode), model.width);
    }
    text += row(mode, fmt::format("{:.4g}", sgd), stiefel ? fmt::format("{:.4g}", *stiefel) : "-");
    rows.push_back({{"mode", mode}, {"sgd", sgd}, {"stiefel", reports::or_null(stiefel)}});
  }
  return {text, {{"escape_times", rows}}};
}

Prediction predict_flow(const Theory& theory, const Model& model) {
  // From well before the first mode moves until the last one has settled.
  const auto last_mode = static_cast<double>(std::min(model.width, model.law.r));
  const double first = 0.1 / theory.mode(1).rate();
  const double last =
      2 * std::max(theory.escape_time(last_mode), 1 / theory.mode(last_mode).rate());
  std::string text = fmt::format("\nThe ideal flow (B.7)\n  {:<17} excess risk\n", "time");
  Json rows = Json::array();
  for (const double time : log_spaced(first, std::min(last, 1e300), 16)) {
    const double risk = theory.flow_risk(time, model.width);
    text += fmt::format("  {:<17.4g} {:.4g}\n", time, risk);
    rows.push_back({{"time", time}, {"excess_risk", risk}});
  }
  return {text, {{"flow", rows}}};
}

int predict(const Arguments& arguments) {
  const Model model = read_model(arguments);
  const auto json = arguments.output_file("json");
  const PowerLaw& law = model.law;
  const Theory theory(law, model.init_scale);
  Prediction whole{fmt::format("α = {}, β = {}, d = {}, r = {}, width {}\n", law.alpha, law.beta,
                               law.d, law.r, model.width),
                   {{"alpha", law.alpha},
                    {"beta", law.beta},
                    {"d", law.d},
                    {"r", law.r},
                    {"width", model.width},
                    {"noise", model.noise},
                    {"init_scale", model.init_scale}}};
  for (const Prediction& part : {predict_exponents(typed_exponents(arguments)),
                                 predict_sizes(theory, model), predict_schedules(theory, model),
                                 predict_escapes(theory, model), predict_flow(theory, model)}) {
    whole.text += part.text;
    whole.members.update(part.members);
  }
  if (json) reports::write_json(*json, whole.members);
  fmt::print("{}", whole.text);
  return kDone;
}

}  // namespace

Command predict_command() {
  return {"predict", "Say what theory alone predicts, without training",
          "quadlaw predict --alpha 0.6 --beta 0.1 --d 1e6 --width 128",
          joined({decay_flags(true),
                  size_flags(),
                  {{"json", Flag::Kind::path, "FILE", "also write the prediction here"}}}),
          predict};
}

}  // namespace quadlaw::cli
