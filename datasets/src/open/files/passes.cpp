#include "open/files/passes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "layouts/catalogue.hpp"
#include "open/files/guesses.hpp"
#include "open/habits.hpp"
#include "skelkern/natural_order.hpp"

namespace skelkern {

Pass read_and_check(const OnePass& read, ReadOptions options, const LayoutOption& layout,
                    const std::string& shown) {
  Pass pass = read(options, layout);
  options.layout = check_guesses(pass.harvest, *pass.rules, shown);
  if (options.layout.empty()) return pass;
  pass = {};  // to make room for the next
  return read(options, load_layout_option(options.layout, {}, LayoutSource::bodies));
}

Pass read_files(const Inputs& inputs, const Claim& claim, ReadOptions options,
                const LayoutOption& layout, const RunOptions& run) {
  const OnePass read = [&](const ReadOptions& own, const LayoutOption& joints) {
    return read_once(inputs, claim, own, joints, run);
  };
  const std::string joints(habit(options.habits, habits::joints));
  if (!options.layout.empty() || find_known_layout(joints) == nullptr)
    return read_and_check(read, options, layout, inputs.shown());
  Pass pass;
  try {
    return read_and_check(read, options, layout, inputs.shown());
  } catch (const Error&) {
    const auto unaided = std::current_exception();
    options.layout = joints;
    try {
      pass = read_and_check(read, options, load_layout_option(joints, {}, LayoutSource::model),
                            inputs.shown());
    } catch (const Error&) {  // so the layout was not what it lacked
      std::rethrow_exception(unaided);
    }
  }
  if (pass.rules->layouts.source() == LayoutSource::model)
    run.warn("taking the joints to be the model's, " + joints + "; ‹layout› says otherwise");
  return pass;
}

InputHabits settled_habits(const Pass& pass, const std::string& form) {
  const Harvest& harvest = pass.harvest;
  ReadOptions options = pass.rules->options;
  options.layout = pass.rules->layouts.spelt_out();
  if (harvest.mirrored) options.mirror = true;
  if (harvest.stills) options.stills = true;
  InputHabits all = habits_of(options, form, harvest.timed);
  if (harvest.judged_up != nullptr) all[habits::usual_up] = harvest.judged_up->name;
  return all;
}

void close_account(Pass& pass, const RunOptions& run) {
  constexpr std::size_t most_warnings = 20;
  Harvest& harvest = pass.harvest;
  for (const auto& error : harvest.damaged) run.warn("skipped " + error);
  const auto count = harvest.warnings.size();
  for (std::size_t i = 0; i < std::min(count, most_warnings); ++i) run.warn(harvest.warnings[i]);
  if (count > most_warnings) {
    run.warn(fmt::format("and {} more warnings; the data's info lists all that was skipped",
                         count - most_warnings));
  }
  Account& account = pass.account;
  account.notes.insert(account.notes.end(), harvest.notes.begin(), harvest.notes.end());
  account.skipped.insert(account.skipped.end(), harvest.skipped.begin(), harvest.skipped.end());
  account.files = std::move(harvest.files);
  std::ranges::stable_sort(account.skipped, natural_less, &Skipped::name);
}

}  // namespace skelkern
