#pragma once

#include "kernels/pool_pass.hpp"

// Pooling of one channel with vectors across planes, for wide windows and for planes that are mostly edges. A
// few planes at a time are turned into the channels of one. The results are as `pool_directly`'s.
namespace opscope::kernels {

bool suits_turning(const Pooling& pooling);
bool pool_turned(const Pooling& pooling, Fold fold, const Division& division, PoolScratch& scratch);

/// For rows that are too few or too long for that: overlapping stretches of one row stand in for the planes.
bool suits_stretches(const Pass& pass);
bool pool_in_stretches(const Pass& pass, const Division& division, PoolScratch& scratch);

}  // namespace opscope::kernels
