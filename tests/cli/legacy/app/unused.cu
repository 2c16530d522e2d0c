#error "no glob of the project takes this file"
