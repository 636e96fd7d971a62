#include "store/digest.hpp"

#include <fmt/core.h>

#include <cstring>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace skelkern {
namespace {

void add_value(Digest& digest, const std::string& text) { digest.add_text(text); }

void add_value(Digest& digest, const Record::Texts& texts) {
  digest.add(texts.size());
  for (const auto& text : texts) add_value(digest, text);
}

template <class T>
void add_value(Digest& digest, const Array<T>& array) {
  digest.add(array.shape.size());
  for (const std::size_t length : array.shape) digest.add(length);
  digest.add(std::span(array.values));
}

}  // namespace

Digest& Digest::add_bytes(std::span<const std::byte> bytes) {
  value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
  return *this;
}

Digest& Digest::add_text(const std::string& text) {
  return add(std::span(text.data(), std::strlen(text.c_str())));
}

Digest& Digest::add(const Record& record) {
  for (const auto& [name, value] : record.entries()) {
    add_value(*this, name);
    std::visit([&](const auto& held) { add_value(*this, held); }, value);
  }
  return *this;
}

Digest& Digest::add(const Clip& clip) {
  add(clip.people).add(std::span(clip.coordinates)).add(std::span(clip.scores));
  return add(std::span(clip.times)).add(std::span(clip.frame_numbers));
}

std::string Digest::hex() const { return fmt::format("{:016x}", value_); }

}  // namespace skelkern
