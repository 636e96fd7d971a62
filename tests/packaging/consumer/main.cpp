#include <iostream>
#include <skelkern/skelkern.hpp>

int main() {
  const auto clips = skelkern::read_clips("MSRAction3D/");
  const auto model = skelkern::train(clips, skelkern::preset("default"));
  skelkern::save(model, "model.h5");
  skelkern::preset("sparse");  // the toolbox's, which nothing here calls by name
  std::cout << model.predict(clips.front()).label << '\n';
}
