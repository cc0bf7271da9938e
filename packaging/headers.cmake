# The headers that are installed. Any other is internal. Whatever a release installs must work in
# every later one, so add to these only on purpose.

# Those that docs/library.md offers to new programs.
set(supported_headers
  sim/step.hpp sim/state.hpp sim/input.hpp sim/event.hpp sim/map.hpp sim/hash.hpp
  sim/world/collider.hpp sim/world/ray.hpp sim/world/sweep.hpp schemas/map_file.hpp
  schemas/wire/packets.hpp replay/recorder.hpp replay/replayer.hpp replay/playback.hpp
  replay/verify.hpp replay/difference.hpp replay/edit_log.hpp)

# What those include, and the rest of what release 1 installed.
set(other_headers
  replay/blocks.hpp replay/build_name.hpp replay/checksum.hpp replay/commands.hpp
  replay/desync_report.hpp replay/edit_filter.hpp replay/flat.hpp
  replay/flat_input.hpp replay/inspect.hpp replay/misprediction.hpp replay/outline.hpp
  replay/packed.hpp replay/recording_reader.hpp replay/rewrite.hpp
  replay/source.hpp replay/summary.hpp replay/time_lapse.hpp replay/timeline.hpp replay/trace.hpp
  replay/value.hpp replay/zlib.hpp schemas/bytes.hpp schemas/cmap.hpp schemas/console_commands.hpp
  schemas/embedded_file.hpp schemas/map_name.hpp schemas/map_script.hpp schemas/result.hpp schemas/rollback_tag.hpp
  schemas/script_line.hpp schemas/text.hpp schemas/wire/base.hpp schemas/wire/codec.hpp
  schemas/wire/extended.hpp schemas/wire/packed_world.hpp schemas/wire/protocol1.hpp sim/aim.hpp
  sim/assert.hpp sim/blast.hpp sim/command.hpp sim/fields.hpp sim/impact.hpp sim/life.hpp
  sim/math.hpp sim/movement.hpp sim/random.hpp sim/rocket.hpp sim/round.hpp sim/rules.hpp
  sim/slide.hpp sim/spawn_choice.hpp sim/tools/block.hpp sim/tools/corners.hpp
  sim/tools/history.hpp sim/tools/ramp.hpp sim/tools/request.hpp sim/tools/workbench.hpp
  sim/world/bin_walk.hpp sim/world/bins.hpp sim/world/edit.hpp sim/world/gauge.hpp
  sim/world/lanes.hpp sim/world/node.hpp sim/world/obstacle.hpp sim/world/piece.hpp
  sim/world/query.hpp sim/world/shape.hpp sim/world/space.hpp sim/world/split.hpp
  sim/world/work.hpp sim/world/hull.hpp sim/movement/path.hpp sim/zones/run.hpp sim/zones/zone.hpp
  sim/zones/savepoint.hpp)
