#pragma once

/// The whole public face of the library.

#include "skelkern/adaptation.hpp"
#include "skelkern/clip.hpp"
#include "skelkern/dataset.hpp"
#include "skelkern/describer.hpp"
#include "skelkern/error.hpp"
#include "skelkern/evaluation.hpp"
#include "skelkern/few_shot.hpp"
#include "skelkern/files.hpp"
#include "skelkern/frame_lines.hpp"
#include "skelkern/layout.hpp"
#include "skelkern/model.hpp"
#include "skelkern/protocols.hpp"
#include "skelkern/recipe.hpp"
#include "skelkern/recording.hpp"
#include "skelkern/run_options.hpp"
#include "skelkern/splits.hpp"
#include "skelkern/stream.hpp"
#include "skelkern/synth.hpp"
