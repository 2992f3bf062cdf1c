target_sources(simdlife_io PRIVATE
  apgcode.cpp
  cells.cpp
  life105.cpp
  life106.cpp
  mc.cpp
  rle.cpp
  rle_header.cpp)
