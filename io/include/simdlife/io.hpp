// Reading, running and writing pattern files. Link simdlife::io; docs/formats.md has the formats.
#pragma once

#include <simdlife/io/names.hpp>
#include <simdlife/io/output.hpp>
#include <simdlife/io/pattern.hpp>
#include <simdlife/io/universe.hpp>
