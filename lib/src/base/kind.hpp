#pragma once

#include "base/settings.hpp"

namespace skelkern {

/// A row in a table of values that a recipe chooses by name.
template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

/// A row in a table of kinds: its name in a recipe, and what reads its settings.
template <class Made>
struct Kind {
  std::string_view name;
  Made (*read)(const Settings&);
};

/// Reads the kind that the settings' `kind` names; by default the first.
template <class Kinds>
auto read_kind(const Settings& settings, const Kinds& kinds) {
  return settings.choose("kind", kinds).read(settings);
}

}  // namespace skelkern
