#include "open/files/passes.hpp"

#include <exception>

#include "layouts/catalogue.hpp"
#include "open/files/guesses.hpp"
#include "open/habits.hpp"

namespace skelkern {
namespace {

Pass read_and_check(const Inputs& inputs, const Claim& claim, ReadOptions options,
                    const LayoutOption& layout, const RunOptions& run) {
  Pass pass = read_once(inputs, claim, options, layout, run);
  options.layout = check_guesses(pass.harvest, *pass.rules, inputs.shown());
  if (options.layout.empty()) return pass;
  pass = {};  // to make room for the next
  return read_once(inputs, claim, options,
                   load_layout_option(options.layout, {}, LayoutSource::bodies), run);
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
