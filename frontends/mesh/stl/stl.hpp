#pragma once

#include <functional>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/world/node.hpp"

namespace qek::mesh {

struct StlOptions {
  Box box = Cube{}.box();  // the part to export, grown to whole cells
  float scale = 1;
  bool base = false;  // fills the ground below the floor plane, under all that is exported
};

// A binary STL with +Z up. It is manifold: every edge belongs to exactly two triangles. The same
// world gives the same bytes on every target.
class StlExport {
 public:
  // Goes through the world once, to count the triangles.
  explicit StlExport(const Node& world, const StlOptions& options = {});

  uint32_t triangles() const { return triangles_; }
  uint64_t bytes() const;
  // Gives the file a piece at a time, and stops at the first error. Its memory does not grow with
  // the file.
  Result<> write(const std::function<Result<>(ByteView)>& sink) const;
  Bytes whole() const;

 private:
  Node part_;
  float scale_;
  uint32_t triangles_ = 0;
};

}  // namespace qek::mesh
