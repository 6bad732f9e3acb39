-- noun: backend or device
-- hint: `registrations.device` lists them
SELECT NULL FROM registrations WHERE backend LIKE :name OR device LIKE :name
UNION ALL SELECT NULL FROM backends WHERE device LIKE :name OR class LIKE :name;

SELECT backend FROM registrations UNION SELECT device FROM registrations;
