vim.api.nvim_create_user_command('GraphshiftPreview', function()
  require('graphshift').preview()
end, { desc = 'Show the migration of this buffer in diff mode' })

vim.api.nvim_create_user_command('GraphshiftApply', function(command)
  require('graphshift').apply(command.args ~= '' and command.args or 'file')
end, {
  desc = 'Migrate this file, or the workspace',
  nargs = '?',
  complete = function()
    return { 'file', 'workspace' }
  end,
})
