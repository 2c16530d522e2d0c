void *stream1(void), *buffer2(void);
void work1(void *, void *), work2(void *, void *);

int main(void) {
  void *stream = stream1(), *buffer = buffer2();
  work1(stream, buffer);
  work2(stream, buffer);
  return 0;
}
