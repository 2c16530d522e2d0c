#pragma once
#include <graphshift/runtime.h>
#include <vector>

// An insulated plate: reading past an edge gives the edge cell.
struct Plate {
  int nx, ny;
  double alpha;

  int cells() const { return nx * ny; }
  int at(int x, int y) const {
    x = x < 0 ? 0 : x >= nx ? nx - 1 : x;
    y = y < 0 ? 0 : y >= ny ? ny - 1 : y;
    return y * nx + x;
  }
};

struct Heater {
  int x, y;
  double power;
};

struct Stats {
  double heat;
  unsigned warmCells;
};

void uploadHeaters(const Heater *heaters, int count, gsStream_t stream);
void launchStep(const Plate &plate, const double *in, double *out, gsStream_t stream);
void launchStats(const Plate &plate, const double *field, Stats *stats, gsStream_t stream);
void referenceStep(const Plate &plate, const std::vector<Heater> &heaters, std::vector<double> &field);
