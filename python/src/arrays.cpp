// The functions on arrays. Byte cells are run where they lie; simdlife._arrays converts all else.
#include <nanobind/ndarray.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <optional>
#include <thread>
#include <vector>

#include <simdlife/io/names.hpp>
#include <simdlife/simdlife.hpp>

#include "boards.hpp"
#include "cell_values.hpp"
#include "gil.hpp"
#include "module.hpp"

namespace simdlife::python {
namespace {

/// What to do to each board of an array.
struct Job {
  Job(nb::handle edge, int threads, Name backend)
      : options{.edge = to_edges(edge), .backend = to_backend(backend), .threads = threads} {}

  /// These two take one for all, or the list that `spread` in simdlife._arrays makes.
  void set_rules(nb::handle rule) {
    if (nb::isinstance<nb::str>(rule)) {
      options.rule = to_rule(rule);
      return;
    }
    for (const nb::handle one : rule) rules.push_back(to_rule(one));
  }

  void set_generations(nb::handle generations) {
    if (!nb::isinstance<nb::list>(generations)) {
      shortest = longest = to_integer(generations);
      return;
    }
    for (const nb::handle one : generations) counts.push_back(to_integer(one));
    if (counts.empty()) return;
    shortest = std::ranges::min(counts);
    longest = std::ranges::max(counts);
  }

  /// Throws what a run would, before anything is copied for it.
  void check() const { simdlife::evolve(BoardView(), shortest, options); }

  const Options& options_for(std::size_t board) {
    if (!rules.empty()) options.rule = rules[board];
    return options;
  }

  /// The number of states, or if there is a rule for each board and one has more than 2, a list.
  [[nodiscard]] nb::object states() const {
    nb::list each;
    for (const Rule& rule : rules) each.append(rule.states());
    return has_states() && !rules.empty() ? nb::object(each) : nb::int_(options.rule.states());
  }
  [[nodiscard]] bool has_states() const {
    return options.rule.states() > 2 ||
           std::ranges::any_of(rules, [](const Rule& rule) { return rule.states() > 2; });
  }

  Options options;
  bool reference = false;
  std::int64_t shortest = 0;
  std::int64_t longest = 0;
  std::vector<Rule> rules;           // Empty: `options.rule` for all.
  std::vector<std::int64_t> counts;  // Empty: `longest` for all.

  // Once the run has begun: the generation of each board whose own count is no less.
  std::optional<std::int64_t> reached;
};

void run_together(const Boards& boards, std::size_t first, std::size_t count, const Job& job) {
  const BatchView batch = boards.batch(first, count);
  const auto with = [&](auto generations) {
    if (job.rules.empty()) return evolve_batch(batch, generations, job.options);
    return evolve_batch(batch, generations, std::span(job.rules).subspan(first, count),
                        job.options);
  };
  job.counts.empty() ? with(job.longest) : with(std::span(job.counts).subspan(first, count));
}

// Boards with gaps between them take turns, so that a signal finds them all at one generation.
void run_in_turns(const Boards& boards, Job& job, WithoutGil& released) {
  const auto turn = 1 + static_cast<std::int64_t>(4e9 / boards.cost());
  for (std::int64_t done = 0; done < job.longest; done += std::min(turn, job.longest - done)) {
    for (std::size_t i = 0; i < boards.count(); ++i) {
      const std::int64_t left = (job.counts.empty() ? job.longest : job.counts[i]) - done;
      simdlife::evolve(boards[i], std::clamp<std::int64_t>(left, 0, turn), job.options_for(i));
    }
    job.reached = done + std::min(turn, job.longest - done);
    released.check_signals();
  }
}

// Nobody sees a copy whose run is stopped, so each part of it can run to the end while in the
// cache.
void run_in_parts(const Boards& boards, const Job& job, WithoutGil& released) {
  const auto threads = job.options.threads > 0 ? static_cast<unsigned>(job.options.threads)
                                               : std::max(std::thread::hardware_concurrency(), 1U);
  const std::size_t part = std::size_t{4096} * threads;
  for (std::size_t first = 0; first < boards.count(); first += part) {
    run_together(boards, first, std::min(part, boards.count() - first), job);
    released.check_signals();
  }
}

void run_reference(const Boards& boards, Job& job) {
  job.check();
  if (boards.count() == 0 || boards[0].empty()) return;
  WithoutGil released;
  for (std::int64_t done = 0; done < job.longest; ++done) {
    for (std::size_t i = 0; i < boards.count(); ++i) {
      if (job.counts.empty() || done < job.counts[i])
        reference::step(boards[i], job.options_for(i));
    }
    job.reached = done + 1;
    released.check_signals();
  }
}

enum class Owner { caller, call };

void run(const Boards& boards, Job& job, Owner owner) {
  if (job.reference) return run_reference(boards, job);
  const bool one_step = job.shortest == 1 && job.longest == 1;
  WithoutGil released(boards.cost() * static_cast<double>(job.longest));
  if (boards.count() == 1 && one_step) return simdlife::step(boards[0], job.options_for(0));
  job.check();
  if (boards.count() > 1 && !boards.is_gapless()) return run_in_turns(boards, job, released);
  if (!one_step) job.options.on_progress = released.on_progress();
  if (owner == Owner::call && boards.count() > 1 && !one_step) {
    return run_in_parts(boards, job, released);
  }

  // What a signal raises waits for the engine to stop, so that the generation is known.
  std::exception_ptr raised;
  if (job.options.on_progress) {
    job.options.on_progress = [&](double fraction) {
      if (raised) return false;
      job.reached =
          fraction < 1 ? std::llround(fraction * static_cast<double>(job.longest)) : job.longest;
      try {
        released.check_signals();
      } catch (const nb::python_error&) {
        raised = std::current_exception();
      }
      return !raised;
    };
  }
  if (boards.count() == 1) {
    job.reached = simdlife::evolve(boards[0], job.longest, job.options_for(0));
  } else {
    run_together(boards, 0, boards.count(), job);
  }
  job.options.on_progress = nullptr;
  if (raised) std::rethrow_exception(raised);
}

/// Can the kernel read these cells as they are, by their bit of value 1?
bool has_plain_bytes(nb::handle array) {
  const Boards boards(array);
  return boards.has_whole_rows() && live_value(boards).value_or(0) % 2 == 1;
}

void warn_if_a_picture(nb::handle array, const Boards& boards) {
  if (looks_like_a_picture(boards)) call_arrays("warn_of_a_picture", array);
}

/// False, with nothing written, if the bytes are not 0 and one positive value.
bool run_bytes(nb::handle array, const Boards& boards, Job& job, Owner owner) {
  if (job.has_states()) {  // The kernel checks them, if it has them all in one call.
    if (boards.kind() != 'u' || !job.rules.empty() ||
        (boards.count() > 1 && (job.reference || !boards.is_gapless())))
      return false;
    run(boards, job, owner);
    job.reached = job.longest;
    return true;
  }
  const std::optional<std::uint8_t> live = live_value(boards);
  if (!live) return false;
  warn_if_a_picture(array, boards);
  if (*live % 2 == 0 || (*live != 1 && job.shortest == 0)) {
    job.check();
    make_ones(boards);
  }
  run(boards, job, owner);
  job.reached = job.longest;
  return true;
}

nb::handle ndarray_type;  // NumPy's, which lives as long as the process

nb::object run_array(nb::handle array, Job& job, nb::handle out) {
  const Boards boards(array);
  if (out.is_none()) {
    if (boards.has_bytes()) {
      static const nb::handle copy_of = nb::object(ndarray_type.attr("copy")).release();
      nb::object copy = call(copy_of, array);
      if (run_bytes(copy, Boards(copy), job, Owner::call)) return copy;
    }
  } else if (boards.can_run_in_place() && (out.is(array) || Boards(out).can_stand_for(boards))) {
    if (run_bytes(array, boards, job, Owner::caller)) return nb::borrow(out);
  }

  job.check();
  const nb::object states = job.states();
  const nb::object result = call_arrays("result_for", array, out, states);
  const nb::object work = call_arrays("working_cells", array, result, states);
  try {
    run(Boards(work), job, out.is_none() ? Owner::call : Owner::caller);
    job.reached = job.longest;
    call_arrays("deliver", work, result);
  } catch (const nb::python_error&) {
    if (!out.is_none()) call_arrays("deliver", work, result);
    throw;
  }
  return out.is_none() ? result : nb::borrow(out);
}

nb::object evolve_array(nb::handle cells, nb::handle generations, nb::handle rule, nb::handle edge,
                        int threads, Name backend, nb::handle out, std::string_view algorithm) {
  const bool reference = backend == reference_name;
  Job job(edge, threads, reference ? Name() : backend);
  job.reference = reference;
  if (algorithm != "automatic") job.options.algorithm = io::parse_algorithm(algorithm);
  try {
    nb::object array =
        cells.type().is(ndarray_type) ? nb::borrow(cells) : call_arrays("as_array", cells);
    nb::object rules = nb::borrow(rule);
    nb::object counts = nb::borrow(generations);
    if (!nb::isinstance<nb::str>(rule) ||
        (!nb::isinstance<nb::int_>(generations) && nb::hasattr(generations, "__len__"))) {
      const nb::object each = call_arrays("spread", array, rule, generations);
      array = each[0];
      rules = each[1];
      counts = each[2];
    }
    job.set_rules(rules);
    job.set_generations(counts);
    nb::object result = run_array(array, job, out);
    // Python would raise a signal that is still waiting as if from this call, but with no
    // generation.
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    return result;
  } catch (const nb::python_error& error) {
    if (!out.is_none() &&
        (job.reached || (out.is(cells) && error.matches(PyExc_KeyboardInterrupt)))) {
      call_arrays("tell_generation", error.value(), nb::int_(job.reached.value_or(0)),
                  nb::make_tuple(generations, out));
    }
    throw;
  }
}

nb::object step_array(nb::handle cells, nb::handle rule, nb::handle edge, int threads, Name backend,
                      nb::handle out) {
  return evolve_array(cells, nb::int_(1), rule, edge, threads, backend, out, "automatic");
}

void fill_frames(nb::handle start, nb::handle frames, std::int64_t every, nb::handle rule,
                 nb::handle edge, int threads, Name backend) {
  Job job(edge, threads, backend);
  job.set_rules(rule);
  job.check();
  const Boards from(start);
  const Boards to(frames);
  if (from.stacked().empty()) return;
  WithoutGil released(to.cost() * static_cast<double>(every));
  job.options.on_progress = released.on_progress();
  if (job.rules.empty()) {
    return trajectory(from.stacked(), to.batch(0, to.count()), every, job.options);
  }
  const std::size_t each = to.count() / from.count();
  for (std::size_t i = 0; i < from.count(); ++i) {
    trajectory(from[i], to.batch(i * each, each), every, job.options_for(i));
    released.check_signals();
  }
}

void fill_populations(nb::handle start,
                      const nb::ndarray<std::uint64_t, nb::c_contig, nb::device::cpu>& counts,
                      std::int64_t every, nb::handle rule, nb::handle edge, int threads,
                      Name backend, bool changes) {
  Job job(edge, threads, backend);
  job.set_rules(rule);
  job.check();
  const Boards from(start);
  if (from.stacked().empty()) return;
  const auto each = static_cast<double>(counts.shape(counts.ndim() - 1));
  WithoutGil released(from.cost() * each * static_cast<double>(every));
  job.options.on_progress = released.on_progress();
  const BatchView batch = from.batch(0, from.count());
  const std::span all(counts.data(), counts.size());
  if (changes) return changes_batch(batch, all, job.options, job.rules);
  job.rules.empty() ? populations_batch(batch, all, every, job.options)
                    : populations_batch(batch, all, every, job.rules, job.options);
}

void fill_lifespans(nb::handle start,
                    const nb::ndarray<std::int64_t, nb::c_contig, nb::device::cpu>& counts,
                    std::int64_t most, nb::handle rule, nb::handle edge, int threads,
                    Name backend) {
  const bool on_plane = nb::isinstance<nb::str>(edge) && edge.equal(nb::str("infinite"));
  Job job(on_plane ? nb::object(nb::str("dead")) : nb::borrow(edge), threads, backend);
  job.set_rules(rule);
  job.check();
  const Boards from(start);
  WithoutGil released;  // The search looks past `most`, so that says little of the cost.
  job.options.on_progress = released.on_progress();
  const std::size_t together = job.rules.empty() ? from.count() : 1;
  for (std::size_t i = 0; i < from.count(); i += together) {
    (on_plane ? lifespans_on_plane : lifespans)(from.batch(i, together), most,
                                                {counts.data() + i, together}, job.options_for(i));
    released.check_signals();
  }
}

constexpr const char* step_doc = R"(The next generation of a board, or of each board of a batch.

This is `evolve` for one generation, and takes the same arguments, but for `algorithm`.

>>> blinker = np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], np.uint8)
>>> simdlife.step(blinker)
array([[0, 1, 0],
       [0, 1, 0],
       [0, 1, 0]], dtype=uint8)
>>> simdlife.step(blinker, out=blinker) is blinker
True
)";

constexpr const char* evolve_doc = R"(A board, or each board of a batch, after so many generations.

cells: the last two axes are rows and columns, and any others are a batch. 0 is dead, and one
    positive value alive; under a rule of more states, a cell is its state.
generations: a count, or one for each board.
rule: such as "B36/S23", "HighLife" or "345/2/4", or one for each board.
edge: "dead", "wrap", "alive" or "mirror", or a pair: above and below, then left and right.
threads: the most to use; 0 is every core.
backend: one of `backends()`, or "reference" for the plain loop; by default, the best.
out: receives the result, and may be `cells`; by default, a new array of the same dtype.
    After Ctrl-C, the exception's `generation` is the one that `out` holds.
algorithm: "dense" computes every cell; by default a long run passes over what is still.

>>> glider = np.zeros((6, 6), bool)
>>> glider[:3, :3] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
>>> np.array_equal(simdlife.evolve(glider, 24, edge="wrap"), glider)
True
>>> simdlife.evolve([glider, glider], 8, rule=["Life", "B/S"]).sum(axis=(1, 2))
array([5, 0])
)";

}  // namespace

void bind_arrays(nb::module_& module) {
  using namespace nb::literals;
  ndarray_type = nb::object(nb::module_::import_("numpy").attr("ndarray")).release();
  module.def("step", step_array, "cells"_a.none(), nb::kw_only(), "rule"_a.none() = conway,
             "edge"_a = "dead", "threads"_a = 1, "backend"_a = nb::none(), "out"_a = nb::none(),
             step_doc);
  module.def("evolve", evolve_array, "cells"_a.none(), "generations"_a, nb::kw_only(),
             "rule"_a.none() = conway, "edge"_a = "dead", "threads"_a = 1, "backend"_a = nb::none(),
             "out"_a = nb::none(), "algorithm"_a = "automatic", evolve_doc);
  module.def("has_plain_bytes", has_plain_bytes);
  module.def("warn_if_a_picture",
             [](nb::handle array) { warn_if_a_picture(array, Boards(array)); });
  module.def("fill_frames", fill_frames);
  module.def("fill_populations", fill_populations);
  module.def("fill_lifespans", fill_lifespans);
}

}  // namespace simdlife::python
