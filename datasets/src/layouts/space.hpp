#pragma once

#include <string_view>
#include <vector>

namespace skelkern {

/// What a reading took on trust, for the bodies to bear out.
struct Guesses {
  bool layout = false;           ///< It rests on the number of joints alone.
  bool frame_a_row = false;      ///< A table has no clock to show that a row is one frame.
  bool people_in_row = false;    ///< Headings that repeat are of people, and not of frames.
  bool people_in_array = false;  ///< An array's first axis counts people, and not clips.
  bool x_first = false;          ///< Of a joint's values that have no names.
  bool film = false;             ///< Stills run smoothly from one to the next.
  bool mirrored = false;         ///< As MMPose saves the 3-D bodies that it stands along z.
};

enum class Confidences {
  doubtful,  ///< Some trackers leave them at 0, which says nothing until one is higher.
  meant,
  applied,  ///< We wrote them, and the joints that fell short are already missing.
};

/// What a format knows of its coordinates. The user's options override it.
struct Space {
  std::string_view up{};        ///< `y`, `-y`, `z`… If empty, it is judged from the bodies…
  std::string_view usual_up{};  ///< …and this is taken where they do not tell.
  double metres = 0;            ///< In one unit of the file; 0 if unknown.
  bool finished = false;        ///< We wrote these coordinates, and they need no mending.
  bool exact = false;  ///< Zeros are positions, no frame is left out, and people stay in place.
  Confidences confidences = Confidences::doubtful;
  std::vector<int> lenient{};  ///< Joints that get by with less: AlphaPose's hands and face.
  bool crowd = false;          ///< The bodies are a detector's, with fragments and passers-by.
  Guesses guessed{};
};

}  // namespace skelkern
