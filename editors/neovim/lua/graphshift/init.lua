local M = {}

---@class graphshift.Preview
---@field newUri string
---@field text string

--- The preview buffer of each source buffer.
---@type table<integer, integer>
local previews = {}

---@param message string
local function warn(message)
  vim.notify('graphshift: ' .. message, vim.log.levels.WARN)
end

--- The buffer to migrate: the current one, or the one that it previews.
---@return integer
local function source_buffer()
  return vim.b.graphshift_source or vim.api.nvim_get_current_buf()
end

---@param source integer
---@return vim.lsp.Client?
local function client_of(source)
  local client = vim.lsp.get_clients({ bufnr = source, name = 'graphshift' })[1]
  if not client then
    warn(
      "no server is attached to this buffer. Put graphshift on the PATH and call vim.lsp.enable('graphshift')."
    )
  end
  return client
end

---@param source integer
---@param show fun(preview: graphshift.Preview)
local function request_preview(source, show)
  local client = client_of(source)
  if not client then
    return
  end
  local params = { command = 'graphshift.preview', arguments = { vim.uri_from_bufnr(source) } }
  client:request('workspace/executeCommand', params, function(err, preview)
    if err then
      warn(err.message)
    else
      show(preview)
    end
  end, source)
end

---@param buffer integer
---@param preview graphshift.Preview
local function fill(buffer, preview)
  if not vim.api.nvim_buf_is_valid(buffer) then
    return
  end
  local lines = vim.split((preview.text:gsub('\r?\n$', '')), '\r?\n')
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
end

---@param source integer
local function close_preview(source)
  if previews[source] then
    vim.api.nvim_buf_delete(previews[source], { force = true })
  end
end

---@param source integer
---@param window integer the window that shows `source`
---@param preview graphshift.Preview
local function open_preview(source, window, preview)
  close_preview(source)
  local buffer = vim.api.nvim_create_buf(false, true)
  previews[source] = buffer
  local path = vim.uri_to_fname(preview.newUri)
  vim.api.nvim_buf_set_name(buffer, 'graphshift://' .. path)
  vim.b[buffer].graphshift_source = source
  vim.bo[buffer].bufhidden = 'wipe'
  -- A file type would attach language servers to the preview.
  vim.bo[buffer].syntax = vim.filetype.match({ filename = path }) or ''
  fill(buffer, preview)

  local side = vim.api.nvim_open_win(buffer, false, { split = 'right', win = window })
  vim.api.nvim_win_call(window, vim.cmd.diffthis)
  vim.api.nvim_win_call(side, vim.cmd.diffthis)

  local follow = vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI' }, {
    buffer = source,
    callback = function()
      request_preview(source, function(newer)
        fill(buffer, newer)
      end)
    end,
  })
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buffer,
    callback = function()
      previews[source] = nil
      pcall(vim.api.nvim_del_autocmd, follow)
    end,
  })
end

--- Opens the migrated text beside the current buffer, in diff mode. It follows edits.
function M.preview()
  local source = source_buffer()
  local window = vim.fn.bufwinid(source)
  request_preview(source, function(preview)
    if vim.api.nvim_win_is_valid(window) then
      open_preview(source, window, preview)
    end
  end)
end

---@param scope 'file'|'workspace'
function M.apply(scope)
  local source = source_buffer()
  if scope ~= 'file' and scope ~= 'workspace' then
    return warn(("cannot migrate %q: choose 'file' or 'workspace'."):format(scope))
  end
  if not client_of(source) then
    return
  end
  close_preview(source)
  vim.api.nvim_buf_call(source, function()
    local only = { 'refactor.rewrite.graphshift.' .. scope }
    vim.lsp.buf.code_action({ apply = true, context = { only = only, diagnostics = {} } })
  end)
end

return M
