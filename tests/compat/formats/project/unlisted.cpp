void other() { cudaDeviceReset(); }
