/* The signatures that other CUDA releases gave to the same calls. */
#ifndef GRAPHSHIFT_DRIVER_OTHER_FORMS_H
#define GRAPHSHIFT_DRIVER_OTHER_FORMS_H

#include "calls.h"
#include "graph_calls.h"

#ifdef __cplusplus
extern "C++" {
#endif

GS_OTHER_FORM(GSresult, gsDrvGraphGetEdges, 4)
(GSgraph graph, GSgraphNode *from, GSgraphNode *to, size_t *count) {
  return gsDrvGraphGetEdges(graph, from, to, NULL, count);
}

GS_OTHER_FORM(GSresult, gsDrvGraphNodeGetDependencies, 3)
(GSgraphNode node, GSgraphNode *nodes, size_t *count) {
  return gsDrvGraphNodeGetDependencies(node, nodes, NULL, count);
}

GS_OTHER_FORM(GSresult, gsDrvGraphNodeGetDependentNodes, 3)
(GSgraphNode node, GSgraphNode *nodes, size_t *count) {
  return gsDrvGraphNodeGetDependentNodes(node, nodes, NULL, count);
}

GS_OTHER_FORM(GSresult, gsDrvGraphAddDependencies, 4)
(GSgraph graph, const GSgraphNode *from, const GSgraphNode *to, size_t count) {
  return gsDrvGraphAddDependencies(graph, from, to, NULL, count);
}

GS_OTHER_FORM(GSresult, gsDrvGraphRemoveDependencies, 4)
(GSgraph graph, const GSgraphNode *from, const GSgraphNode *to, size_t count) {
  return gsDrvGraphRemoveDependencies(graph, from, to, NULL, count);
}

GS_OTHER_FORM(GSresult, gsDrvGraphAddNode, 5)
(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies, size_t dependencyCount,
 GSgraphNodeParams *params) {
  return gsDrvGraphAddNode(node, graph, dependencies, NULL, dependencyCount, params);
}

GS_OTHER_FORM(GSresult, gsDrvStreamUpdateCaptureDependencies, 4)
(GSstream stream, GSgraphNode *dependencies, size_t dependencyCount, unsigned flags) {
  return gsDrvStreamUpdateCaptureDependencies(stream, dependencies, NULL, dependencyCount, flags);
}

GS_OTHER_FORM(GSresult, gsDrvStreamGetCaptureInfo, 6)
(GSstream stream, GSstreamCaptureStatus *status, uint64_t *id, GSgraph *graph,
 const GSgraphNode **dependencies, size_t *dependencyCount) {
  return gsDrvStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, dependencyCount);
}

GS_OTHER_FORM(GSresult, gsDrvStreamGetCaptureInfo, 3)
(GSstream stream, GSstreamCaptureStatus *status, uint64_t *id) {
  return gsDrvStreamGetCaptureInfo(stream, status, id, NULL, NULL, NULL, NULL);
}

GS_OTHER_FORM(GSresult, gsDrvGraphInstantiate, 5)
(GSgraphExec *exec, GSgraph graph, GSgraphNode *errorNode, char *log, size_t logCapacity) {
  GS_GRAPH_INSTANTIATE_PARAMS params = {0, NULL, NULL, GS_GRAPH_INSTANTIATE_SUCCESS};
  GSresult status = gsDrvGraphInstantiateWithParams(exec, graph, &params);
  if (errorNode)
    *errorNode = params.hErrNode_out;
  if (log && logCapacity)
    log[0] = 0;
  return status;
}

GS_OTHER_FORM(GSresult, gsDrvGraphExecUpdate, 4)
(GSgraphExec exec, GSgraph graph, GSgraphNode *errorNode, GSgraphExecUpdateResult *result) {
  GSgraphExecUpdateResultInfo info = {GS_GRAPH_EXEC_UPDATE_ERROR, NULL, NULL};
  GSresult status = gsDrvGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return status;
}

GS_OTHER_FORM(GSresult, gsDrvCtxCreate, 4)
(GScontext *context, GSctxCreateParams *params, unsigned flags, GSdevice device) {
  if (params && (params->numExecAffinityParams || params->cigParams))
    return GS_ERROR_NOT_SUPPORTED;
  return gsDrvCtxCreate(context, flags, device);
}

#ifdef __cplusplus
}
#else
#define gsDrvGraphGetEdgesWith5 (gsDrvGraphGetEdges)
#define gsDrvGraphGetEdges(...) GS_CALL_FORM(gsDrvGraphGetEdges, __VA_ARGS__)
#define gsDrvGraphNodeGetDependenciesWith4 (gsDrvGraphNodeGetDependencies)
#define gsDrvGraphNodeGetDependencies(...) GS_CALL_FORM(gsDrvGraphNodeGetDependencies, __VA_ARGS__)
#define gsDrvGraphNodeGetDependentNodesWith4 (gsDrvGraphNodeGetDependentNodes)
#define gsDrvGraphNodeGetDependentNodes(...)                                                       \
  GS_CALL_FORM(gsDrvGraphNodeGetDependentNodes, __VA_ARGS__)
#define gsDrvGraphAddDependenciesWith5 (gsDrvGraphAddDependencies)
#define gsDrvGraphAddDependencies(...) GS_CALL_FORM(gsDrvGraphAddDependencies, __VA_ARGS__)
#define gsDrvGraphRemoveDependenciesWith5 (gsDrvGraphRemoveDependencies)
#define gsDrvGraphRemoveDependencies(...) GS_CALL_FORM(gsDrvGraphRemoveDependencies, __VA_ARGS__)
#define gsDrvGraphAddNodeWith6 (gsDrvGraphAddNode)
#define gsDrvGraphAddNode(...) GS_CALL_FORM(gsDrvGraphAddNode, __VA_ARGS__)
#define gsDrvStreamUpdateCaptureDependenciesWith5 (gsDrvStreamUpdateCaptureDependencies)
#define gsDrvStreamUpdateCaptureDependencies(...)                                                  \
  GS_CALL_FORM(gsDrvStreamUpdateCaptureDependencies, __VA_ARGS__)
#define gsDrvStreamGetCaptureInfoWith7 (gsDrvStreamGetCaptureInfo)
#define gsDrvStreamGetCaptureInfo(...) GS_CALL_FORM(gsDrvStreamGetCaptureInfo, __VA_ARGS__)
#define gsDrvGraphInstantiateWith3 (gsDrvGraphInstantiate)
#define gsDrvGraphInstantiate(...) GS_CALL_FORM(gsDrvGraphInstantiate, __VA_ARGS__)
#define gsDrvGraphExecUpdateWith3 (gsDrvGraphExecUpdate)
#define gsDrvGraphExecUpdate(...) GS_CALL_FORM(gsDrvGraphExecUpdate, __VA_ARGS__)
#define gsDrvCtxCreateWith3 (gsDrvCtxCreate)
#define gsDrvCtxCreate(...) GS_CALL_FORM(gsDrvCtxCreate, __VA_ARGS__)
#endif

#endif
