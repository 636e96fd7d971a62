#include "open/files/harvest.hpp"

#include <algorithm>
#include <iterator>

#include "base/fail.hpp"

namespace skelkern {
namespace {

constexpr std::size_t most_notes = 64;

template <class T>
void move_onto(std::vector<T>& all, std::vector<T>& more) {
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace

void Harvest::note(Note added) {
  if (notes.size() < most_notes && std::ranges::find(notes, added) == notes.end())
    notes.push_back(std::move(added));
}

void Harvest::skip_row(Skipped row) {
  warnings.push_back(fmt::format("{}: {}; skipped", row.name, row.reason));
  skipped.push_back(std::move(row));
}

void Harvest::absorb(Harvest other) {
  move_onto(pieces, other.pieces);
  move_onto(skipped, other.skipped);
  move_onto(warnings, other.warnings);
  move_onto(damaged, other.damaged);
  for (auto& added : other.notes) note(std::move(added));
  posture.add(other.posture);
  timed = timed || other.timed;
  if (usual_up.empty()) usual_up = other.usual_up;
  if (first_refusal.empty()) first_refusal = std::move(other.first_refusal);
}

}  // namespace skelkern
