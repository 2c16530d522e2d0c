/* The signatures that other CUDA releases gave to the same calls. */
#ifndef GRAPHSHIFT_RUNTIME_OTHER_FORMS_H
#define GRAPHSHIFT_RUNTIME_OTHER_FORMS_H

#include "graph_calls.h"

#ifdef __cplusplus
extern "C++" {
#endif

GS_OTHER_FORM(gsError_t, gsGraphGetEdges, 4)
(gsGraph_t graph, gsGraphNode_t *from, gsGraphNode_t *to, size_t *count) {
  return gsGraphGetEdges(graph, from, to, NULL, count);
}

GS_OTHER_FORM(gsError_t, gsGraphNodeGetDependencies, 3)
(gsGraphNode_t node, gsGraphNode_t *nodes, size_t *count) {
  return gsGraphNodeGetDependencies(node, nodes, NULL, count);
}

GS_OTHER_FORM(gsError_t, gsGraphNodeGetDependentNodes, 3)
(gsGraphNode_t node, gsGraphNode_t *nodes, size_t *count) {
  return gsGraphNodeGetDependentNodes(node, nodes, NULL, count);
}

GS_OTHER_FORM(gsError_t, gsGraphAddDependencies, 4)
(gsGraph_t graph, const gsGraphNode_t *from, const gsGraphNode_t *to, size_t count) {
  return gsGraphAddDependencies(graph, from, to, NULL, count);
}

GS_OTHER_FORM(gsError_t, gsGraphRemoveDependencies, 4)
(gsGraph_t graph, const gsGraphNode_t *from, const gsGraphNode_t *to, size_t count) {
  return gsGraphRemoveDependencies(graph, from, to, NULL, count);
}

GS_OTHER_FORM(gsError_t, gsGraphAddNode, 5)
(gsGraphNode_t *node, gsGraph_t graph, const gsGraphNode_t *dependencies, size_t dependencyCount,
 gsGraphNodeParams *params) {
  return gsGraphAddNode(node, graph, dependencies, NULL, dependencyCount, params);
}

GS_OTHER_FORM(gsError_t, gsStreamUpdateCaptureDependencies, 4)
(gsStream_t stream, gsGraphNode_t *dependencies, size_t dependencyCount,
 unsigned flags GS_DEFAULT(0)) {
  return gsStreamUpdateCaptureDependencies(stream, dependencies, NULL, dependencyCount, flags);
}

GS_OTHER_FORM(gsError_t, gsStreamGetCaptureInfo, 6)
(gsStream_t stream, gsStreamCaptureStatus *status, unsigned long long *id, gsGraph_t *graph,
 const gsGraphNode_t **dependencies GS_DEFAULT(0), size_t *dependencyCount GS_DEFAULT(0)) {
  return gsStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, dependencyCount);
}

GS_OTHER_FORM(gsError_t, gsStreamGetCaptureInfo, 3)
(gsStream_t stream, gsStreamCaptureStatus *status, unsigned long long *id GS_DEFAULT(0)) {
  return gsStreamGetCaptureInfo(stream, status, id, NULL, NULL, NULL, NULL);
}

GS_OTHER_FORM(gsError_t, gsGraphInstantiate, 5)
(gsGraphExec_t *exec, gsGraph_t graph, gsGraphNode_t *errorNode, char *log, size_t logCapacity) {
  gsGraphInstantiateParams params = {0, NULL, NULL, gsGraphInstantiateSuccess};
  gsError_t status = gsGraphInstantiateWithParams(exec, graph, &params);
  if (errorNode)
    *errorNode = params.errNode_out;
  if (log && logCapacity)
    log[0] = 0;
  return status;
}

GS_OTHER_FORM(gsError_t, gsGraphExecUpdate, 4)
(gsGraphExec_t exec, gsGraph_t graph, gsGraphNode_t *errorNode, gsGraphExecUpdateResult *result) {
  gsGraphExecUpdateResultInfo info = {gsGraphExecUpdateError, NULL, NULL};
  gsError_t status = gsGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return status;
}

#ifdef __cplusplus
}
#else
#define gsGraphGetEdgesWith5 (gsGraphGetEdges)
#define gsGraphGetEdges(...) GS_CALL_FORM(gsGraphGetEdges, __VA_ARGS__)
#define gsGraphNodeGetDependenciesWith4 (gsGraphNodeGetDependencies)
#define gsGraphNodeGetDependencies(...) GS_CALL_FORM(gsGraphNodeGetDependencies, __VA_ARGS__)
#define gsGraphNodeGetDependentNodesWith4 (gsGraphNodeGetDependentNodes)
#define gsGraphNodeGetDependentNodes(...) GS_CALL_FORM(gsGraphNodeGetDependentNodes, __VA_ARGS__)
#define gsGraphAddDependenciesWith5 (gsGraphAddDependencies)
#define gsGraphAddDependencies(...) GS_CALL_FORM(gsGraphAddDependencies, __VA_ARGS__)
#define gsGraphRemoveDependenciesWith5 (gsGraphRemoveDependencies)
#define gsGraphRemoveDependencies(...) GS_CALL_FORM(gsGraphRemoveDependencies, __VA_ARGS__)
#define gsGraphAddNodeWith6 (gsGraphAddNode)
#define gsGraphAddNode(...) GS_CALL_FORM(gsGraphAddNode, __VA_ARGS__)
#define gsStreamUpdateCaptureDependenciesWith5 (gsStreamUpdateCaptureDependencies)
#define gsStreamUpdateCaptureDependencies(...)                                                     \
  GS_CALL_FORM(gsStreamUpdateCaptureDependencies, __VA_ARGS__)
#define gsStreamGetCaptureInfoWith7 (gsStreamGetCaptureInfo)
#define gsStreamGetCaptureInfo(...) GS_CALL_FORM(gsStreamGetCaptureInfo, __VA_ARGS__)
#define gsGraphInstantiateWith3 (gsGraphInstantiate)
#define gsGraphInstantiate(...) GS_CALL_FORM(gsGraphInstantiate, __VA_ARGS__)
#define gsGraphExecUpdateWith3 (gsGraphExecUpdate)
#define gsGraphExecUpdate(...) GS_CALL_FORM(gsGraphExecUpdate, __VA_ARGS__)
#endif

#endif
