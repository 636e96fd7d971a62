#include "open/files/passes.hpp"

#include <exception>
#include "layouts/catalogue.hpp"
#include "open/files/file_reading.hpp"
#include "open/files/guesses.hpp"
#include "open/habits.hpp"

namespace skelkern {
namespace {

Pass read_and_check(const Inputs& inputs, const Claim& claim, ReadOptions options,
                    const LayoutOption& layout, const RunOptions& run) {
  std::string better;
  {
    Pass pass{std::make_unique<ReadingRules>(options, run, layout)};
    FileReading reading(inputs, claim, *pass.rules, run);
    claim.format->read(reading);
    pass.harvest = reading.finish();
    pass.adopted = reading.adopted();
    pass.account = std::move(reading.account());
    if (layout.source != LayoutSource::bodies)
      better = check_guesses(pass.harvest, *pass.rules, inputs.shown());
    if (better.empty()) return pass;
  }
  options.layout = better;
  return read_and_check(inputs, claim, std::move(options),
                        load_layout_option(better, {}, LayoutSource::bodies), run);
}

}  // namespace

Pass read_files(const Inputs& inputs, const Claim& claim, ReadOptions options,
                const LayoutOption& layout, const RunOptions& run) {
  const std::string joints(habit(options.habits, habits::joints));
  if (!options.layout.empty() || find_known_layout(joints) == nullptr)
    return read_and_check(inputs, claim, options, layout, run);
  Pass pass;
  try {
    return read_and_check(inputs, claim, options, layout, run);
  } catch (const Error&) {
    const auto unaided = std::current_exception();
    options.layout = joints;
    try {
      pass = read_and_check(inputs, claim, options,
                            load_layout_option(joints, {}, LayoutSource::model), run);
    } catch (const Error&) {  // so the layout was not what it lacked
      std::rethrow_exception(unaided);
    }
  }
  if (pass.rules->layouts.source() == LayoutSource::model)
    run.warn("taking the joints to be the model's, " + joints + "; ‹layout› says otherwise");
  return pass;
}

}  // namespace skelkern
