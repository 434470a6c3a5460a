use super::{FieldNews, Ledger};
use fyrox::core::variable::InheritableVariable;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::script::{Script, ScriptTrait, constructor::ScriptConstructorContainer};

/// One version of a script.
macro_rules! lamp {
    ($name:ident { $($(#[$mark:meta])* $field:ident: $of:ty),* }) => {
        #[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = "7b0c1d52-93e4-4a6f-8c21-5d9e0f3a4b67")]
        #[visit(optional)]
        struct $name { $($(#[$mark])* $field: $of),* }
        impl ScriptTrait for $name {}
    };
}

type Number = InheritableVariable<f32>;
type Text = InheritableVariable<String>;

lamp!(First {
    label: Text,
    reach: Number,
    is_on: bool,
    fade_2d: Number
});
lamp!(Second {
    label: Text,
    radius: Number,
    is_lit: bool,
    fade_2d: Number
});
lamp!(Third {
    label: Text,
    size: Number,
    is_lit: bool,
    fade_2d: Number
});

fn ledger<T: ScriptTrait + TypeUuidProvider + Default>() -> Ledger {
    let scripts = ScriptConstructorContainer::new();
    scripts.add::<T>("Lamp");
    Ledger::of(&scripts)
}

/// With a trip through the ledger's file.
fn after<T: ScriptTrait + TypeUuidProvider + Default>(before: &Ledger) -> (Ledger, Vec<FieldNews>) {
    let before = ron::from_str(&ron::to_string(before).unwrap()).unwrap();
    let mut today = ledger::<T>();
    let news = today.follow(&before);
    (today, news)
}

fn saved(script: impl ScriptTrait) -> String {
    let (mut visitor, mut script) = (Visitor::new(), Script::new(script));
    let mut region = visitor.enter_region("Item0").unwrap();
    script.id().visit("TypeUuid", &mut region).unwrap();
    script.visit("ScriptData", &mut region).unwrap();
    drop(region);
    visitor.save_ascii_to_string()
}

fn loaded<T: ScriptTrait + Default + Clone>(ledger: &Ledger, text: &str) -> T {
    let mut visitor = Visitor::load_from_memory(ledger.translate(text).as_bytes()).unwrap();
    let mut script = Script::new(T::default());
    let mut region = visitor.enter_region("Item0").unwrap();
    script.visit("ScriptData", &mut region).unwrap();
    script.cast::<T>().unwrap().clone()
}

const TRICKY: &str = "a \"} Reach[<]> é";

fn first_saved() -> String {
    saved(First {
        label: TRICKY.to_owned().into(),
        reach: 3.0.into(),
        is_on: true,
        fade_2d: 0.5.into(),
    })
}

fn renamed(field: &str, to: &str) -> FieldNews {
    FieldNews::Renamed {
        field: format!("Lamp.{field}"),
        to: to.into(),
    }
}

fn gone(field: &str) -> FieldNews {
    FieldNews::Gone {
        field: format!("Lamp.{field}"),
    }
}

#[test]
fn a_field_keeps_its_value_through_two_renames_and_back() {
    let (second, news) = after::<Second>(&ledger::<First>());
    assert_eq!(
        news,
        [renamed("reach", "radius"), renamed("is_on", "is_lit")]
    );
    let (third, _) = after::<Third>(&second);
    let lamp: Third = loaded(&third, &first_saved());
    assert_eq!(
        (&**lamp.label, *lamp.size, lamp.is_lit, *lamp.fade_2d),
        (TRICKY, 3.0, true, 0.5)
    );
    assert!(lamp.size.is_modified());
    assert_eq!(after::<Third>(&third).1, []);

    let (first, _) = after::<First>(&third);
    assert_eq!(*loaded::<First>(&first, &saved(lamp)).reach, 3.0);
    assert_eq!(first.translate(&first_saved()), first_saved());
}

#[test]
fn what_would_be_a_guess_is_a_loss_until_a_tag_says_otherwise() {
    lamp!(Retyped { label: Text, count: InheritableVariable<u32>, is_on: u8, fade_2d: Number });
    lamp!(Moved {
        label: Text,
        is_on: bool,
        fade_2d: Number,
        radius: Number
    });
    lamp!(Split {
        label: Text,
        width: Number,
        height: Number,
        is_on: bool,
        fade_2d: Number
    });
    lamp!(Said {
        label: Text,
        is_on: bool,
        fade_2d: Number,
        #[reflect(tag = "was reach")]
        radius: Number
    });
    let first = ledger::<First>();
    let retyped = FieldNews::Retyped {
        field: "Lamp.is_on".into(),
        to: "u8".into(),
    };
    assert_eq!(after::<Retyped>(&first).1, [retyped, gone("reach")]);
    assert_eq!(after::<Split>(&first).1, [gone("reach")]);
    let (moved, news) = after::<Moved>(&first);
    assert_eq!(news, [gone("reach")]);
    assert_eq!(*loaded::<Moved>(&moved, &first_saved()).radius, 0.0);
    for before in [first, moved] {
        let (said, _) = after::<Said>(&before);
        assert_eq!(*loaded::<Said>(&said, &first_saved()).radius, 3.0);
    }
}

#[test]
fn a_tag_denies_a_rename_before_or_after_it_was_noted() {
    lamp!(Denied {
        label: Text,
        #[reflect(tag = "new")]
        radius: Number,
        is_lit: bool,
        fade_2d: Number
    });
    let first = ledger::<First>();
    for before in [after::<Second>(&first).0, first] {
        let lamp: Denied = loaded(&after::<Denied>(&before).0, &first_saved());
        assert_eq!((*lamp.radius, lamp.is_lit), (0.0, true));
    }
}

#[test]
fn a_former_name_that_is_used_again_is_warned_of() {
    lamp!(Again {
        label: Text,
        radius: Number,
        is_lit: bool,
        fade_2d: Number,
        reach: Number
    });
    let (_, news) = after::<Again>(&after::<Second>(&ledger::<First>()).0);
    let (field, heir) = ("Lamp.reach".into(), "radius".into());
    assert_eq!(news, [FieldNews::Reused { field, heir }]);
}

#[test]
fn the_engines_own_way_of_renaming_still_works() {
    lamp!(Aliased {
        label: Text,
        #[visit(rename = "Reach")]
        radius: Number,
        is_on: bool,
        fade_2d: Number
    });
    let (aliased, news) = after::<Aliased>(&ledger::<First>());
    assert_eq!(news, []);
    assert_eq!(*loaded::<Aliased>(&aliased, &first_saved()).radius, 3.0);
}

#[test]
fn a_field_of_a_struct_in_a_script_can_be_renamed_too() {
    mod before {
        use super::*;
        #[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
        pub struct Bulb {
            pub value: f32,
        }
    }
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
    struct Bulb {
        watts: f32,
    }
    lamp!(Old { bulb: InheritableVariable<before::Bulb> });
    lamp!(New { light: InheritableVariable<Bulb> });
    let text = saved(Old {
        bulb: before::Bulb { value: 40.0 }.into(),
    });
    let (new, news) = after::<New>(&ledger::<Old>());
    assert_eq!(
        news,
        [renamed("bulb", "light"), renamed("light.value", "watts")]
    );
    assert_eq!(loaded::<New>(&new, &text).light.watts, 40.0);
}

#[test]
fn a_file_that_is_cut_off_anywhere_causes_no_panic() {
    let ((second, _), text) = (after::<Second>(&ledger::<First>()), first_saved());
    for (end, _) in text.char_indices() {
        let changed = second.translate(&text[..end]);
        assert!(changed == text[..end] || changed.contains("Radius["));
    }
}
