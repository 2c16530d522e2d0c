---@type vim.lsp.Config
return {
  cmd = { 'graphshift', 'lsp' },
  filetypes = { 'cuda', 'cpp', 'c', 'rust' },
  root_markers = { 'graphshift.toml', '.git', 'Cargo.toml', 'CMakeLists.txt' },
}
