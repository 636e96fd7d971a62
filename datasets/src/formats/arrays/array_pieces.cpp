#include "formats/arrays/array_pieces.hpp"

#include <algorithm>

#include "base/places.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/frame_files.hpp"
#include "layouts/joint_map.hpp"

namespace skelkern {
namespace {

StoredArray stacked_pieces(const std::vector<const StoredArray*>& pieces, std::string where) {
  check_limit(where, pieces.size() * pieces.front()->count(), limits::values,
              "values in one array");
  StoredArray whole{.where = std::move(where), .shape = pieces.front()->shape};
  whole.shape.insert(whole.shape.begin(), pieces.size());
  whole.numbers = [pieces] {
    std::vector<float> values;
    for (const StoredArray* piece : pieces) {
      const auto own = piece->numbers();
      values.insert(values.end(), own.begin(), own.end());
    }
    return values;
  };
  return whole;
}

// Nothing unless the names speak of frames, and differ only in one number.
std::vector<std::int64_t> frames_of_pieces(std::vector<std::string> names) {
  for (auto& name : names) std::ranges::replace(name, '/', '_');
  const auto around_number = each_of(names, [](std::string name) {
    const auto end = name.find_last_of("0123456789") + 1;
    const auto first = end == 0 ? 0 : name.find_last_not_of("0123456789", end - 1) + 1;
    return name.erase(first, end - first);
  });
  if (distinct(around_number).size() > 1 || letters_of(names[0]).find("frame") == std::string::npos)
    return {};
  return frame_numbers_in(names);
}

}  // namespace

std::optional<JoinedArray> joined_pieces(std::span<const StoredArray> arrays, std::string where) {
  const auto is_piece = [&](const StoredArray& array) {
    return array.problem.empty() && !array.is_text && array.shape == arrays.front().shape &&
           is_one_frame(squeezed(array.shape));
  };
  if (arrays.size() < 2 || !std::ranges::all_of(arrays, is_piece)) return std::nullopt;
  auto pieces = each_of(arrays, [](const StoredArray& array) { return &array; });
  std::ranges::sort(pieces, natural_less, &StoredArray::name);
  const auto names = each_of(pieces, [](const StoredArray* piece) { return piece->name; });
  if (auto numbers = frames_of_pieces(names); !numbers.empty())
    return {
        {stacked_pieces(pieces, std::move(where)), {.frame_numbers = std::move(numbers)}, pieces}};

  auto joints = each_of(names, [](const auto& name) { return std::string(base_name(name)); });
  if (arrays.front().shape.size() != 2 || !recognise_names(joints, 2)) return std::nullopt;
  StoredArray array = stacked_pieces(pieces, std::move(where));
  array.numbers = [by_joint = array.shape, numbers = array.numbers] {
    return transposed(numbers(), by_joint, {1, 0, 2});
  };
  std::swap(array.shape[0], array.shape[1]);
  return {{std::move(array), {.joints = std::move(joints)}, pieces}};
}

}  // namespace skelkern
