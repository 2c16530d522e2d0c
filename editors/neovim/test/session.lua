-- A user's session: open a file, type, hover, preview and apply.
-- tests/lsp/main.rs runs it in a project's folder, as: nvim --headless -l session.lua SCOPE FILE

local scope, file = arg[1], arg[2]
local plugin = vim.fs.dirname(vim.fs.dirname(arg[0]))
local typed = 'int later() { return "é😀" && cudaGraphKernelNodeSetParam(); }'

---@param what string
---@param condition fun(): any
local function await(what, condition)
  assert(vim.wait(60000, condition, 10), 'no ' .. what)
end

---@param buffer integer
---@return string
local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

-- The set-up that the manual gives.
vim.opt.runtimepath:append(plugin)
vim.lsp.enable('graphshift')

vim.cmd('runtime plugin/graphshift.lua')
vim.cmd('filetype on')
vim.cmd.edit(file)
local source = vim.api.nvim_get_current_buf()
await('server', function()
  return vim.lsp.get_clients({ bufnr = source })[1]
end)

vim.cmd.GraphshiftPreview()
await('preview', function()
  return vim.wo.diff
end)
local side = vim.fn.win_getid(vim.fn.winnr('l'))
local preview = vim.api.nvim_win_get_buf(side)
assert(vim.wo[side].diff and text_of(preview):find('gsGraph'), text_of(preview))

vim.api.nvim_buf_set_lines(source, -1, -1, true, { typed, 'cudaGraphExec_t typed;' })
vim.api.nvim_exec_autocmds('TextChanged', { buffer = source })
local line, column = vim.api.nvim_buf_line_count(source) - 2, typed:find('cudaGraph') - 1
await('diagnostic on the typed name', function()
  local found = vim.diagnostic.get(source, { lnum = line })[1]
  return found and found.col == column
end)
await('newer preview', function()
  return text_of(preview):find('gsGraphExec_t typed;')
end)

vim.api.nvim_win_set_cursor(0, { line + 2, 3 })
vim.lsp.buf.hover()
await('hover', function()
  local float = vim.b[source].lsp_floating_preview
  return float and text_of(vim.api.nvim_win_get_buf(float)):find('gsGraphExec_t')
end)

vim.api.nvim_buf_set_lines(source, -3, -1, true, {})
vim.cmd.GraphshiftApply(scope)
await('rename', function()
  return vim.api.nvim_buf_get_name(0):find('%.sycl%.cpp$')
end)
assert(not vim.wo.diff, 'the window is still in diff mode')
if scope == 'workspace' then
  -- The server answers in order, so the runtime is written by the time that this is.
  vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-8'), 60000)
end
vim.cmd('wall')
