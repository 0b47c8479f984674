#include "intrigue/search/meter.hpp"

#include <algorithm>

namespace intrigue {

void Meter::begin_slice(Slice slice) {
  slice_start_ = Clock::now();
  slice_time_ = slice.time;
  is_hurried_ = slice.time.count() > 0 && slice.time < std::chrono::milliseconds(20);
  if (halted_) return;
  pause_at_ = slice.steps == 0 || slice.steps > unbounded - effort_ ? unbounded : effort_ + slice.steps;
  cap_at(unbounded);
  if (budget_.cancel != nullptr && budget_.cancel->load(std::memory_order_relaxed)) halt(Shortfall::cancelled);
}

void Meter::end_slice() {
  stats_.peak_bytes = std::max(stats_.peak_bytes, measure_());
  stats_.time += Clock::now() - slice_start_;
}

void Meter::halt(Shortfall shortfall) {
  if (!halted_) shortfall_ = shortfall;
  halted_ = refused_ = true;
  pause_at_ = 0;
}

void Meter::count_visit() {
  if (budget_.nodes_visited != 0 && stats_.nodes_visited == budget_.nodes_visited) {
    return halt(Shortfall::nodes_visited);
  }
  ++stats_.nodes_visited;
  tick();
}

void Meter::count_generated(std::uint64_t nodes) {
  stats_.nodes_generated += nodes;
  if (budget_.nodes_generated != 0 && stats_.nodes_generated > budget_.nodes_generated) {
    halt(Shortfall::nodes_generated);
  }
}

void Meter::look() {
  using std::chrono::duration_cast;
  const Clock::duration elapsed = Clock::now() - slice_start_;
  // One more piece of work is always allowed, so that every slice makes progress.
  if (slice_time_.count() > 0 && duration_cast<std::chrono::microseconds>(elapsed) >= slice_time_) {
    pause_at_ = std::min(pause_at_, effort_ + 1);
  }
  if (broken_()) halt(Shortfall::none);
  if (budget_.cancel != nullptr && budget_.cancel->load(std::memory_order_relaxed)) halt(Shortfall::cancelled);
  if (budget_.time.count() > 0 && duration_cast<std::chrono::milliseconds>(stats_.time + elapsed) >= budget_.time) {
    halt(Shortfall::time);
  }
  if (polls_ % polls_per_weighing == 0) weigh();
}

void Meter::weigh() {
  const std::size_t bytes = measure_();
  stats_.peak_bytes = std::max(stats_.peak_bytes, bytes);
  // A table that doubles holds its old and new storage at once, so the last third is kept for that.
  if (budget_.memory_bytes != 0 && bytes > budget_.memory_bytes / 3 * 2) halt(Shortfall::memory);
}

}  // namespace intrigue
