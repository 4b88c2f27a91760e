use super::codec::Reader;
use super::format::{MAGIC, MAX_BODY_BYTES, packed_body, read_end, read_layer, read_start};
use super::{Model, ModelError};

/// Reads a model a part at a time, so that a page can go on between the parts.
pub struct Loading {
    body: Vec<u8>,
    position: usize,
    /// The model so far, and the layers that it will have.
    read: Option<(Model, usize)>,
}

impl Loading {
    /// For a caller that unpacks the body itself, as a browser can. `None` means that it could not.
    pub fn new(file: &[u8], body: Option<Vec<u8>>) -> Result<Self, ModelError> {
        packed_body(MAGIC, file)?;
        let body = body.ok_or(ModelError::Damaged)?;
        if body.len() > MAX_BODY_BYTES { Err(ModelError::TooLarge) } else { Ok(Self::of_body(body)) }
    }

    pub(super) fn of_body(body: Vec<u8>) -> Self {
        Self { body, position: 0, read: None }
    }

    /// Reads the next part, and gives the model after the last.
    pub fn advance(&mut self) -> Result<Option<Model>, ModelError> {
        let input = &mut Reader { rest: &self.body[self.position..] };
        match &mut self.read {
            None => self.read = Some(read_start(input)?),
            Some((Model { blend, catalogue, .. }, layers)) if blend.layers.len() < *layers => {
                blend.layers.push(read_layer(input, catalogue.len(), &blend.layers)?);
            }
            Some((Model { blend, catalogue, .. }, _)) => {
                read_end(input, catalogue.len(), blend)?;
                return Ok(self.read.take().map(|(model, _)| model));
            }
        }
        self.position = self.body.len() - input.rest.len();
        Ok(None)
    }

    pub fn finish(mut self) -> Result<Model, ModelError> {
        loop {
            if let Some(model) = self.advance()? {
                return Ok(model);
            }
        }
    }
}
