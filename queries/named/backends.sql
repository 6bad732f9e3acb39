-- title: Each device's kernels, and whether its table was guessed and was read whole
SELECT device, class, kernels, fallbacks, stubs, iif(is_guessed, 'guessed', 'declared') AS "table", unread
FROM backends ORDER BY kernels DESC, device;
