#include <doctest/doctest.h>

#include "datasets/ntu_samples.hpp"
#include "open/open_bytes.hpp"

namespace skelkern::ntu_test {

Clip people_among(const std::vector<Body>& bodies, std::string_view action = "A001") {
  return open_bytes(fmt::format("S001C001P001R001{}.skeleton", action), skeleton_file(bodies))
      .clip(0);
}

bool stands_at(const Clip& clip, int person, int frame, double x) {
  return person < clip.people && std::abs(clip.point(person, frame, 0)[0] - x) < 1e-5;
}

TEST_CASE("NTU: ids that are equal as doubles are two people, and the mover comes first") {
  const Body still{.id = "72057594037931104", .x = -1};
  const Body mover{.id = "72057594037931105", .x = 1, .speed = 0.01};
  for (const auto& listed : {std::vector{still, mover}, std::vector{mover, still}}) {
    const Clip clip = people_among(listed);
    CHECK(stands_at(clip, 0, 10, 1.1));
    CHECK(stands_at(clip, 1, 10, -1));
  }
}

TEST_CASE("NTU: the label has no say in the number of people") {
  CHECK(people_among({{.id = "1"}, {.id = "2", .x = 1}}, "A001").people == 2);
  CHECK(people_among({{}}, "A055").people == 1);
}

TEST_CASE("NTU: a newcomer listed first does not take the actor's place") {
  const Clip clip = people_among({{.id = "2", .first = 20, .x = 2}, {.speed = 0.01}});
  CHECK(stands_at(clip, 0, 30, 0.3));
  CHECK(clip.missing(1, 19, 0));
  CHECK(stands_at(clip, 1, 20, 2));
}

TEST_CASE("NTU: tracks of 11 frames or fewer are ghosts, but never the last") {
  CHECK(people_among({{}, {.id = "2", .end = 11, .x = 2, .speed = 0.1}}).people == 1);
  CHECK(people_among({{}, {.id = "2", .end = 12, .x = 2}}).people == 2);
  const Clip brief = people_among({{.end = 3, .speed = 0.1}, {.id = "2", .end = 9, .x = 2}});
  CHECK(brief.people == 1);
  CHECK(stands_at(brief, 0, 8, 2));
}

TEST_CASE("NTU: a body wider than 0.8 of its height is furniture, but never the last") {
  const Clip clip = people_among({{.id = "2", .x = 2, .speed = 0.02, .width = 0.98}, {}});
  CHECK(clip.people == 1);
  CHECK(stands_at(clip, 0, 5, 0));
  CHECK(people_among({{.id = "2", .x = 2, .width = 0.94}, {}}).people == 2);
  CHECK(people_among({{.id = "2", .x = 2, .width = 2}, {.width = 2}}).people == 1);

  const auto people_if_wide_for = [](int frames) {
    return people_among({{},
                         {.id = "2", .end = frames, .x = 2, .width = 2},
                         {.id = "2", .first = frames, .x = 2}})
        .people;
  };
  CHECK(people_if_wide_for(28) == 1);  // 70%
  CHECK(people_if_wide_for(27) == 2);
}

TEST_CASE("NTU: of three bodies, the two that move most are kept") {
  const Clip clip = people_among(
      {{.id = "1", .x = -1}, {.id = "2", .speed = 0.01}, {.id = "3", .x = 1, .speed = 0.02}});
  CHECK(clip.people == 2);
  CHECK(stands_at(clip, 0, 0, 1));
  CHECK(stands_at(clip, 1, 0, 0));
}

TEST_CASE("NTU: a new id continues its person, across a gap or a shared frame") {
  for (const int resumed : {19, 20, 24}) {
    const Clip clip =
        people_among({{.end = 20, .speed = 0.01}, {.id = "2", .first = resumed, .speed = 0.01}});
    CHECK(clip.people == 1);
    CHECK(clip.frames == 40);
    CHECK(clip.missing(0, 22, 0) == (resumed > 22));
    CHECK(stands_at(clip, 0, 39, 0.39));
  }
}

TEST_CASE("NTU: when both ids change at once, nobody swaps places") {
  const Clip clip = people_among({{.id = "1", .end = 20, .x = -1, .speed = 0.02},
                                  {.id = "2", .end = 20, .x = 1},
                                  {.id = "3", .first = 20, .x = 0.8, .speed = 0.01},
                                  {.id = "4", .first = 20, .x = -0.6}});
  CHECK(stands_at(clip, 0, 0, -1));
  CHECK(stands_at(clip, 0, 39, -0.6));
  CHECK(stands_at(clip, 1, 0, 1));
  CHECK(stands_at(clip, 1, 39, 1.19));
}

TEST_CASE("NTU: one id twice in a frame is two people") {
  CHECK(people_among({{.id = "0"}, {.id = "0", .x = 1}}).people == 2);
}

}  // namespace skelkern::ntu_test
