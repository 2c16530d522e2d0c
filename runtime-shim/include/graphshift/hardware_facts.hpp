// What kernels can ask about the device that they are compiled for. The back end answers.
#ifndef GRAPHSHIFT_HARDWARE_FACTS_HPP
#define GRAPHSHIFT_HARDWARE_FACTS_HPP

namespace gs::detail {

/// The ids of specialization constants, far from those that DPC++ gives a program's own.
enum class hardware_fact {
  intel_gpu = 0x67730000,
  /// Matrix units that a sub-group of 32 can use.
  matrix_units,
  /// Every kernel of the module asks for sub-groups of 32. Intel's GPU compiler knows that too
  /// late to drop a check.
  whole_warps,
};

} // namespace gs::detail

#endif
