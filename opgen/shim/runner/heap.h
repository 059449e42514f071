// Counts heap use, and tells a leak from a lazily made static.
#pragma once

namespace shim {
void WatchHeap();
// Prints a report and returns true if memory has leaked. Always false without sanitizers.
bool ReportLeaks();
}  // namespace shim
