// What the library asks of the machine that it runs on.
#pragma once

namespace simdlife::detail {

/// The cores that this process may run on.
int usable_cores();

}  // namespace simdlife::detail
