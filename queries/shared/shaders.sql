-- scratch.shaders: the files that are each compiled alone, for a device.
CREATE TABLE scratch.shaders AS SELECT file_id FROM files WHERE language IN ('glsl', 'opencl', 'metal');
