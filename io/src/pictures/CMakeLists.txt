target_sources(simdlife_io PRIVATE
  gif.cpp
  png.cpp)
