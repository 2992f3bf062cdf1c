target_sources(simdlife_io PRIVATE holder.cpp in_memory.cpp on_disk.cpp universe.cpp)
