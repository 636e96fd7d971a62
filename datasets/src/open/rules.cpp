#include "open/rules.hpp"

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/unicode.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "open/habits.hpp"

namespace skelkern {
namespace {

double aspect_of(const std::string& size) {
  if (size.empty()) return 1;
  const std::size_t mark = size.find_first_not_of("0123456789");
  const std::size_t after = size.find_last_not_of("0123456789") + 1;
  const double width = number_in(size.substr(0, mark)).value_or(0);
  const double height = number_in(size.substr(after)).value_or(0);
  if (mark == std::string::npos || !is_one_of(size.substr(mark, after - mark), "x X × :") ||
      !(width / height >= 0.01 && width / height <= 100)) {
    fail<UsageError>("‹picture_size› is {}; expected a width and a height, such as 1280x720",
                     excerpt(size));
  }
  return width / height;
}

}  // namespace

ReadingRules::ReadingRules(const ReadOptions& given, const RunOptions& run, LayoutOption layout)
    : options(given),
      up(given.up.empty() ? nullptr : &up_axis(given.up)),
      metres(given.units.empty() ? 0 : metres_in(given.units)),
      aspect(aspect_of(given.picture_size)),
      attaches_hands(!given.habits.contains(habits::hands_apart)),
      usual_rate(number_in(habit(given.habits, habits::usual_rate)).value_or(0)),
      memory(memory_allowance(run)),
      windows(given),
      layouts(std::move(layout)),
      spool(std::make_shared<Spool>(std::min(std::size_t{256} << 20, memory / 8), memory)) {
  check_encoding(given.encoding);
  if (!given.pattern.empty()) pattern.emplace(composed(given.pattern));
  if (given.frames_per_row < 0)
    fail<UsageError>("‹frames_per_row› is {}; expected 1 or more", given.frames_per_row);
  if (given.rate != 0 && !(given.rate >= 1e-3 && given.rate <= 1e6)) {
    fail<UsageError>("‹rate› is {}; expected frames a second, above 0", given.rate);
  }
  if (given.min_confidence && !(*given.min_confidence >= 0 && *given.min_confidence <= 100)) {
    fail<UsageError>("‹min_confidence› is {}; expected 0 to 1, or to 100 for percentages",
                     *given.min_confidence);
  }
}

const UpAxis* ReadingRules::stated_up(const Space& space) const {
  if (up != nullptr || space.up.empty() || options.habits.contains(habits::given_up)) return up;
  return &up_axis(space.up);
}

void ReadingRules::set_times(Clip& clip) const {
  const double rate = options.rate == 0 && clip.times.empty() ? usual_rate : options.rate;
  if (rate == 0) return;
  clip.times.resize(clip.frames);
  for (int frame = 0; frame < clip.frames; ++frame)
    clip.times[frame] = static_cast<double>(clip.frame_number(frame)) / rate;
}

Posture::Verdict ReadingRules::judge_up(const Posture& posture, std::string_view usual,
                                        int axes) const {
  if (options.habits.contains(habits::y_first) && posture.along("-x") > 0.6)
    return posture.judge("-x", axes, true);
  const auto trained = habit(options.habits, habits::usual_up);
  if (trained.empty() || up_axis(trained).from[1] >= axes) return posture.judge(usual, axes);
  return posture.judge(trained, axes, options.habits.contains(habits::lies_down));
}

}  // namespace skelkern
