#pragma once

struct Model {
  int degree;
  int coefficient[4];
};

GS_EXTERNAL extern gs::device_variable<Model> model;
GS_EXTERNAL extern gs::device_variable<int> evaluations;

int horner(const Model &m, int x);
GS_EXTERNAL int evaluate(int x);
void setModel(const Model &m);
