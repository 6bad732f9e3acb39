SELECT iif(device = '*', 'any', device) AS device, kernels, fallbacks, stubs, is_guessed, unread
FROM backends ORDER BY 1;
