#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace skelkern::ntu_test {

/// A rigid body whose joint 0 is at (x + speed × frame, 0, 3) in frames [first, end).
struct Body {
  std::string id = "72057594037931101";
  int first = 0;
  int end = 40;
  double x = 0;
  double speed = 0;
  double width = 0.4;  ///< It is 1.2 high.
};

/// Lists the bodies of each frame in the order given.
inline std::string skeleton_file(const std::vector<Body>& bodies, int frames = 40) {
  std::string text = fmt::format("{}\r\n", frames);
  for (int frame = 0; frame < frames; ++frame) {
    int count = 0;
    std::string lines;
    for (const Body& body : bodies) {
      if (frame < body.first || frame >= body.end) continue;
      ++count;
      lines += body.id + " 0 1 1 1 1 0 0.03 -0.05 2\r\n25\r\n";
      for (int joint = 0; joint < 25; ++joint) {
        lines +=
            fmt::format("{:.7g} {:.7g} 3 270.5 190.25 1030.5 520.5 -0.2 0.05 0.97 -0.125 2\r\n",
                        body.x + body.speed * frame + body.width * (joint % 2), 0.05 * joint);
      }
    }
    text += fmt::format("{}\r\n{}", count, lines);
  }
  return text;
}

/// Lines count from 1.
inline std::string with_line(std::string text, int number, const std::string& line) {
  std::size_t start = 0;
  while (--number > 0) start = text.find('\n', start) + 1;
  return text.replace(start, text.find('\r', start) - start, line);
}

}  // namespace skelkern::ntu_test
