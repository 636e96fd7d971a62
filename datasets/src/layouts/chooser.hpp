#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "layouts/joint_map.hpp"
#include "layouts/layout_file.hpp"

namespace skelkern {

/// Where one joint's values lie in a row; -1 for those that it lacks.
struct JointColumns {
  std::array<int, 3> axes{-1, -1, -1};
  int confidence = -1;
};

/// A row of bare numbers.
struct FlatRow {
  JointMap map{};
  std::vector<JointColumns> joints{};  ///< In the order of `map.places`.
};

/// `letters` has one for each value of a joint: x, y, z, c for confidence, or any other to skip.
/// The first `rated` joints have x y z c instead.
FlatRow row_of_letters(JointMap map, std::string_view letters, std::size_t rated = 0);

/// MediaPipe's landmarks may come whole: x, y, z, visibility and presence.
constexpr bool may_have_presence(std::size_t joints) { return joints == 33 || joints == 21; }

/// Who named the layout: the user, for this data or for a model's; a model, by its own joints; or
/// the check of the bodies.
enum class LayoutSource { user, training, model, bodies };

/// The option `layout`, with its file read. That happens once, since it may be a pipe.
struct LayoutOption {
  LayoutFile file{};
  std::string spelt_out{};
  bool plain = false;
  LayoutSource source = LayoutSource::user;
};

/// A built-in name, `plain` for numbered joints with no anatomy, a TOML file, its lines, or
/// nothing.
LayoutOption load_layout_option(const std::string& option, const std::string& encoding,
                                LayoutSource source);

/// Finds the layout of a file's joints, heeding the option `layout`. Where two fit, it fails and
/// names that option. `where` starts its messages. Several threads may use it at once.
class LayoutChooser {
 public:
  explicit LayoutChooser(LayoutOption option = {}) : option_(std::move(option)) {}

  /// Names may be any spelling or synonym, a subset, or numbers such as `landmark_0`. Those of no
  /// known skeleton make a new layout, with `parents` if the file has them, and inferred roles.
  JointMap by_names(const std::vector<std::string>& names, int axes, std::string_view where,
                    const std::vector<int>& parents = {}) const;
  /// For joints with no names. `usual` is the format's own layout, taken if its size fits.
  JointMap by_count(std::size_t count, int axes, std::string_view where,
                    std::string_view usual = {}) const;
  /// For a frame as one row of numbers, such as MediaPipe's 63, 126, 132, 258 or 1662. Three
  /// values a joint are x y z, unless the caller finds the third to be a confidence.
  std::optional<FlatRow> by_width(std::size_t width, bool third_is_confidence = false) const;
  /// What to say when by_width finds nothing.
  [[noreturn]] void fail_for_width(std::size_t width, std::string_view where) const;

  /// A format's own space, with what it does not know as the option gave it.
  Space completed(Space own) const;

  /// How the joints of a model's layout usually come, unless the option says.
  Space usual_space(const Layout& layout) const;

  /// What the option gave; its `layout` is null if it gave none.
  const LayoutFile& given() const { return option_.file; }
  /// The option in a form that needs no file.
  const std::string& spelt_out() const { return option_.spelt_out; }
  LayoutSource source() const { return option_.source; }
  bool consulted() const { return consulted_; }

 private:
  JointMap choose_by_names(const std::vector<std::string>& names, int axes, std::string_view where,
                           const std::vector<int>& parents) const;
  JointMap fit_given(const std::vector<std::string>& names, int axes, std::string_view where) const;
  JointMap by_numbers(const std::vector<int>& numbers, std::string_view prefix, int axes,
                      std::string_view where) const;

  JointMap given_map(int axes) const;

  LayoutOption option_;
  mutable std::atomic<bool> consulted_ = false;
  mutable std::mutex mutex_;
  mutable std::map<std::tuple<std::vector<std::string>, int, std::vector<int>>, JointMap> chosen_;
};

}  // namespace skelkern
